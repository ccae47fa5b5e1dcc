// Counts up or down from 5, to which a reset also takes it.
module counter(input clk, input reset, input enable, input down, output reg [3:0] q = 5, output zero);
  assign zero = q == 0;
  always @(posedge clk)
    if (reset) q <= 5;
    else if (enable) q <= down ? q - 1 : q + 1;
endmodule
