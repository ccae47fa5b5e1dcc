//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

//go:generate go run -C generate . -out ../kernels_amd64.s

// instructionSets lists those that can run, the best first. GODEBUG=cpu.avx512f=off
// takes away the first, and cpu.avx2=off both, since no processor has only AVX-512.
func instructionSets() (sets []instructionSet) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX2 {
		sets = append(sets, instructionSet{
			"AVX-512", routines{stepLifeAVX512, leapLifeAVX512},
			routines{stepWireWorldAVX512, leapWireWorldAVX512}, routines{stepAnyRuleAVX512, leapAnyRuleAVX512},
		})
	}
	if cpu.X86.HasAVX2 {
		sets = append(sets, instructionSet{"AVX2", routines{step: stepLifeAVX2}, routines{step: stepWireWorldAVX2}, routines{step: stepAnyRuleAVX2}})
	}
	return append(sets, plain)
}

func stepLifeAVX512(around *Around, past, mask *Plane, rule *outcomes) Changes
func stepWireWorldAVX512(around *Around, past, mask *Plane, rule *outcomes) Changes
func stepAnyRuleAVX512(around *Around, past, mask *Plane, rule *outcomes) Changes
func stepLifeAVX2(around *Around, past, mask *Plane, rule *outcomes) Changes
func stepWireWorldAVX2(around *Around, past, mask *Plane, rule *outcomes) Changes
func stepAnyRuleAVX2(around *Around, past, mask *Plane, rule *outcomes) Changes
func leapLifeAVX512(leaves *Leaves, centre *[2]Leaf, generations int, rule *outcomes)
func leapWireWorldAVX512(leaves *Leaves, centre *[2]Leaf, generations int, rule *outcomes)
func leapAnyRuleAVX512(leaves *Leaves, centre *[2]Leaf, generations int, rule *outcomes)
