//go:build !purego

#include "textflag.h"

// func slideAVX2(counts, values *uint8, lots int, entering, leaving *int, pairs int)
TEXT ·slideAVX2(SB), NOSPLIT, $0-48
	MOVQ counts+0(FP), DI
	MOVQ values+8(FP), SI
	MOVQ lots+16(FP), CX
	MOVQ entering+24(FP), R8
	MOVQ leaving+32(FP), R9

lot:
	VMOVDQU (DI), Y0
	VPXOR   Y1, Y1, Y1
	MOVQ    pairs+40(FP), DX

pair:
	MOVQ   -8(R8)(DX*8), AX
	MOVQ   -8(R9)(DX*8), BX
	VPADDB (SI)(AX*1), Y0, Y0
	VPADDB (SI)(BX*1), Y1, Y1
	DECQ   DX
	JNZ    pair

	VPSUBB  Y1, Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $32, DI
	ADDQ    $32, SI
	DECQ    CX
	JNZ     lot
	VZEROUPPER
	RET

#define EVERY_BYTE(value, to) MOVQ value, AX; VMOVQ AX, X0; VPBROADCASTB X0, to

// MEMBER sets the bytes of a register where a set has the count. Y1 and Y2 hold the count's low half, each with
// its top bit set where the other table applies. Y3 holds the bit that its high half picks.
#define MEMBER(lower, upper, to) \
	VPSHUFB  Y1, lower, to; \
	VPSHUFB  Y2, upper, Y4; \
	VPOR     Y4, to, to;    \
	VPAND    Y3, to, to;    \
	VPCMPEQB Y3, to, to

// func decideAVX2(next, states, counts *uint8, lots int, sets *countSets, stateCount int)
TEXT ·decideAVX2(SB), NOSPLIT, $0-48
	MOVQ           next+0(FP), DI
	MOVQ           states+8(FP), SI
	MOVQ           counts+16(FP), BX
	MOVQ           lots+24(FP), CX
	MOVQ           sets+32(FP), DX
	VBROADCASTI128 (DX), Y7
	VBROADCASTI128 16(DX), Y8
	VBROADCASTI128 32(DX), Y9
	VBROADCASTI128 48(DX), Y10
	EVERY_BYTE(stateCount+40(FP), Y11)
	EVERY_BYTE($1, Y12)
	EVERY_BYTE($0x80, Y13)
	EVERY_BYTE($0x0f, Y14)
	MOVQ           $0x8040201008040201, AX
	VMOVQ          AX, X0
	VPBROADCASTQ   X0, Y15

lot:
	VMOVDQU (BX), Y1
	VPXOR   Y13, Y1, Y2
	VPSRLW  $4, Y1, Y3
	VPAND   Y14, Y3, Y3
	VPSHUFB Y3, Y15, Y3
	MEMBER(Y7, Y8, Y5)
	MEMBER(Y9, Y10, Y6)

	// Every state goes up by one, round to 0. Then a survivor goes back to 1, and the unborn to 0.
	VMOVDQU   (SI), Y0
	VPADDB    Y12, Y0, Y1
	VPCMPEQB  Y11, Y1, Y2
	VPANDN    Y1, Y2, Y1
	VPCMPEQB  Y12, Y0, Y2
	VPAND     Y6, Y2, Y2
	VPBLENDVB Y2, Y12, Y1, Y1
	VPXOR     Y2, Y2, Y2
	VPCMPEQB  Y2, Y0, Y2
	VPANDN    Y2, Y5, Y2
	VPANDN    Y1, Y2, Y1
	VMOVDQU   Y1, (DI)

	ADDQ $32, DI
	ADDQ $32, SI
	ADDQ $32, BX
	DECQ CX
	JNZ  lot
	VZEROUPPER
	RET
