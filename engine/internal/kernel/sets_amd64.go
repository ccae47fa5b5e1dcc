//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

//go:generate go run -C generate . -out ../kernels_amd64.s

// instructionSets lists those that can run, the best first. GODEBUG=cpu.avx512f=off
// takes away AVX-512, and cpu.avx2=off both, since no processor has only AVX-512.
func instructionSets() (sets []instructionSet) {
	avx512 := func(name string, life, wireWorld, anyRule stepper) instructionSet {
		return instructionSet{name, routines{life, leapLifeAVX512}, routines{wireWorld, leapWireWorldAVX512}, routines{anyRule, leapAnyRuleAVX512}}
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX2 {
		if cpu.X86.HasAVX512VBMI2 {
			sets = append(sets, avx512("AVX-512 with VBMI2", stepLifeVBMI2, stepWireWorldVBMI2, stepAnyRuleVBMI2))
		}
		sets = append(sets, avx512("AVX-512", stepLifeAVX512, stepWireWorldAVX512, stepAnyRuleAVX512))
	}
	if cpu.X86.HasAVX2 {
		sets = append(sets, instructionSet{"AVX2",
			routines{stepLifeAVX2, leapLifeAVX2}, routines{stepWireWorldAVX2, leapWireWorldAVX2}, routines{stepAnyRuleAVX2, leapAnyRuleAVX2}})
	}
	return append(sets, plain)
}

func stepLifeVBMI2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepWireWorldVBMI2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepAnyRuleVBMI2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepLifeAVX512(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepWireWorldAVX512(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepAnyRuleAVX512(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepLifeAVX2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepWireWorldAVX2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepAnyRuleAVX2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func leapLifeAVX512(leaves *Leaves, centre *[2]Leaf, generations int, rule *outcomes)
func leapWireWorldAVX512(leaves *Leaves, centre *[2]Leaf, generations int, rule *outcomes)
func leapAnyRuleAVX512(leaves *Leaves, centre *[2]Leaf, generations int, rule *outcomes)
func leapLifeAVX2(leaves *Leaves, centre *[2]Leaf, generations int, rule *outcomes)
func leapWireWorldAVX2(leaves *Leaves, centre *[2]Leaf, generations int, rule *outcomes)
func leapAnyRuleAVX2(leaves *Leaves, centre *[2]Leaf, generations int, rule *outcomes)
