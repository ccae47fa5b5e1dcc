// An accumulator machine of 8 bits. The program in its ROM shows the Fibonacci numbers below 256, and halts.
module processor(input clk, output reg [7:0] shown = 0, output reg halted = 0);
  localparam SET = 3'd0, ADD = 3'd1, SWAP = 3'd2, SHOW = 3'd3, JUMP_UNLESS_CARRY = 3'd4, HALT = 3'd5;

  reg [7:0] a = 0, b = 0;
  reg [2:0] pc = 0;
  reg carry = 0;
  reg [2:0] op, operand;

  always @*
    case (pc)
      0: {op, operand} = {SET, 3'd1};
      1: {op, operand} = {SHOW, 3'd0};
      2: {op, operand} = {SWAP, 3'd0};
      3: {op, operand} = {ADD, 3'd0};
      4: {op, operand} = {JUMP_UNLESS_CARRY, 3'd1};
      default: {op, operand} = {HALT, 3'd0};
    endcase

  always @(posedge clk) begin
    pc <= pc + 1;
    case (op)
      SET: a <= operand;
      ADD: {carry, a} <= a + b;
      SWAP: {a, b} <= {b, a};
      SHOW: shown <= a;
      JUMP_UNLESS_CARRY: if (!carry) pc <= operand;
      HALT: {halted, pc} <= {1'b1, pc};
    endcase
  end
endmodule
