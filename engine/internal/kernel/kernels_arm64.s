//go:build !purego

#include "textflag.h"

// plain.go explains what these compute. They take a plane two lanes at a time.
//
// R0-R2  the west, centre and east planes     V0-V5    ones and twos of the rows above, here and below
// R3, R4 past and mask                        V6-V9    t.ones, t.twos, u.ones, u.twos
// R5, R6 the outcomes and the halo            V10-V12  the centre, the past and the next generation
// R7     the lanes that are left              V13      all the differences

#define ADD3(a, b, c, ones, twos) \
	VEOR a.B16, b.B16, twos.B16    \
	VEOR c.B16, twos.B16, ones.B16 \
	VBSL a.B16, c.B16, twos.B16

// WITHOUT sets out to x &^ y.
#define WITHOUT(x, y, out) \
	VAND x.B16, y.B16, V31.B16 \
	VEOR x.B16, V31.B16, out.B16

// NEXT_ROW moves the three rows up, and sums the new lowest across.
#define NEXT_ROW(west, row, east) \
	VMOV  V2.B16, V0.B16      \
	VMOV  V3.B16, V1.B16      \
	VMOV  V4.B16, V2.B16      \
	VMOV  V5.B16, V3.B16      \
	FMOVQ west, F16           \
	FMOVQ row, F17            \
	FMOVQ east, F18           \
	VUSHR $63, V16.D2, V16.D2 \
	VSLI  $1, V17.D2, V16.D2  \
	VSHL  $63, V18.D2, V18.D2 \
	VSRI  $1, V17.D2, V18.D2  \
	ADD3(V16, V17, V18, V4, V5)

#define LIFE \
	VEOR V7.B16, V8.B16, V16.B16   \
	WITHOUT(V16, V9, V17)          \
	WITHOUT(V10, V16, V12)         \
	VEOR V7.B16, V9.B16, V16.B16   \
	VAND V16.B16, V12.B16, V12.B16 \
	VBIT V6.B16, V17.B16, V12.B16

#define WIREWORLD \
	VORR V7.B16, V8.B16, V16.B16   \
	VEOR V6.B16, V16.B16, V16.B16  \
	VAND V7.B16, V8.B16, V17.B16   \
	VORR V9.B16, V17.B16, V17.B16  \
	VORR V10.B16, V17.B16, V17.B16 \
	VORR V11.B16, V17.B16, V17.B16 \
	WITHOUT(V16, V17, V12)

// OUTCOME looks up what a total makes of the centres: bit 6 of its byte is for dead ones, and bit 7 for live ones.
#define OUTCOME(total, out) \
	MOVBU (total)(R5), R8  \
	SBFX  $6, R8, $1, R9   \
	SBFX  $7, R8, $1, R8   \
	VDUP  R9, out.D2       \
	VDUP  R8, V16.D2       \
	VBIT  V10.B16, V16.B16, out.B16

// PAIR gives the outcome of an even total, or of the one after it where t.ones is set.
#define PAIR(even, out) \
	OUTCOME(even, out)   \
	OUTCOME(even+1, V17) \
	VBIT V6.B16, V17.B16, out.B16

#define ANY_RULE \
	PAIR(0, V12)                  \
	PAIR(2, V20)                  \
	PAIR(4, V21)                  \
	PAIR(6, V22)                  \
	PAIR(8, V23)                  \
	VBIT V9.B16, V21.B16, V12.B16 \
	VBIT V9.B16, V22.B16, V20.B16 \
	VBIT V9.B16, V23.B16, V21.B16 \
	VBIT V7.B16, V20.B16, V12.B16 \
	VBIT V7.B16, V21.B16, V20.B16 \
	VBIT V8.B16, V20.B16, V12.B16

#define FINISH_ROW(at, RULE) \
	ADD3(V0, V2, V4, V6, V7)        \
	ADD3(V1, V3, V5, V8, V9)        \
	FMOVQ (at)(R1), F10             \
	FMOVQ (at)(R3), F11             \
	RULE                            \
	FMOVQ (at)(R4), F16             \
	VEOR  V11.B16, V12.B16, V12.B16 \
	VAND  V16.B16, V12.B16, V12.B16 \
	VEOR  V12.B16, V11.B16, V11.B16 \
	FMOVQ F11, (at)(R3)             \
	VORR  V12.B16, V13.B16, V13.B16

#define INNER_ROW(at, RULE) \
	NEXT_ROW((at+64)(R0), (at+64)(R1), (at+64)(R2)) \
	FINISH_ROW(at, RULE)

#define STEP(RULE) \
	MOVD around+0(FP), R2                   \
	MOVD 80(R2), R0                         \
	MOVD 88(R2), R1                         \
	MOVD 96(R2), R2                         \
	MOVD past+8(FP), R3                     \
	MOVD mask+16(FP), R4                    \
	MOVD rule+24(FP), R5                    \
	MOVD rim+32(FP), R6                     \
	MOVD $8, R7                             \
	VEOR V13.B16, V13.B16, V13.B16          \
lanes:                                          \
	NEXT_ROW(0(R6), 64(R6), 128(R6))        \
	NEXT_ROW(0(R0), 0(R1), 0(R2))           \
	INNER_ROW(0, RULE)                      \
	INNER_ROW(64, RULE)                     \
	INNER_ROW(128, RULE)                    \
	INNER_ROW(192, RULE)                    \
	INNER_ROW(256, RULE)                    \
	INNER_ROW(320, RULE)                    \
	INNER_ROW(384, RULE)                    \
	NEXT_ROW(192(R6), 256(R6), 320(R6))     \
	FINISH_ROW(448, RULE)                   \
	ADD  $16, R0                            \
	ADD  $16, R1                            \
	ADD  $16, R2                            \
	ADD  $16, R3                            \
	ADD  $16, R4                            \
	ADD  $16, R6                            \
	SUB  $2, R7                             \
	CBNZ R7, lanes                          \
	VMOV V13.D[0], R0                       \
	VMOV V13.D[1], R1                       \
	ORR  R1, R0

TEXT ·stepLifeNEON(SB), NOSPLIT, $0-48
	STEP(LIFE)
	MOVD R0, ret+40(FP)
	RET

TEXT ·stepWireWorldNEON(SB), NOSPLIT, $0-48
	STEP(WIREWORLD)
	MOVD R0, ret+40(FP)
	RET

TEXT ·stepAnyRuleNEON(SB), NOSPLIT, $0-48
	STEP(ANY_RULE)
	MOVD R0, ret+40(FP)
	RET
