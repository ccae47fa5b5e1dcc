module adder(input [3:0] a, input [3:0] b, input subtract, output [4:0] sum);
  assign sum = a + (b ^ {4{subtract}}) + subtract;
endmodule

// Operations 0 to 3 are +, -, & and the negation of |. It also has a constant output and an unused input.
module alu(input [1:0] op, input [3:0] a, input [3:0] b, input spare, output [3:0] y, output less, output on);
  wire [4:0] sum;
  adder adder(a, b, op[0], sum);
  assign y = !op[1] ? sum[3:0] : op[0] ? ~(a | b) : a & b;
  assign less = a < b;
  assign on = 1;
endmodule
