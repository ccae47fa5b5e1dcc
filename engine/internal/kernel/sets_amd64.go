//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

//go:generate go run -C generate . -out ../kernels_amd64.s

// instructionSets lists those that can run, the best first. GODEBUG=cpu.avx512f=off
// takes away AVX-512, and cpu.avx2=off both, since no processor has only AVX-512.
func instructionSets() (sets []instructionSet) {
	hasAVX512 := cpu.X86.HasAVX512F && cpu.X86.HasAVX2
	if hasAVX512 && cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512BW {
		sets = append(sets, vbmi2)
	}
	if hasAVX512 {
		sets = append(sets, avx512)
	}
	if cpu.X86.HasAVX2 {
		sets = append(sets, avx2)
	}
	return append(sets, plain)
}

var (
	vbmi2 = instructionSet{
		name:      "AVX-512 with VBMI2",
		life:      routines{step: stepLifeVBMI2, leap: leapLifeAVX512},
		wireWorld: routines{step: stepWireWorldVBMI2, leap: leapWireWorldAVX512},
		anyRule:   routines{step: stepAnyRuleVBMI2, leap: leapAnyRuleAVX512},
		gates:     gateRoutines{spread: spreadAVX512, run: runGatesAVX512, commit: commitAVX512, lookUp: lookUpVBMI},
	}
	avx512 = instructionSet{
		name:      "AVX-512",
		life:      routines{step: stepLifeAVX512, leap: leapLifeAVX512},
		wireWorld: routines{step: stepWireWorldAVX512, leap: leapWireWorldAVX512},
		anyRule:   routines{step: stepAnyRuleAVX512, leap: leapAnyRuleAVX512},
		gates:     gateRoutines{spread: spreadAVX512, run: runGatesAVX512, commit: commitAVX512},
	}
	avx2 = instructionSet{
		name:      "AVX2",
		life:      routines{step: stepLifeAVX2, leap: leapLifeAVX2},
		wireWorld: routines{step: stepWireWorldAVX2, leap: leapWireWorldAVX2},
		anyRule:   routines{step: stepAnyRuleAVX2, leap: leapAnyRuleAVX2},
		gates:     gateRoutines{spread: spreadAVX2, run: runGatesAVX2, commit: commitAVX2},
	}
)

func stepLifeVBMI2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepWireWorldVBMI2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepAnyRuleVBMI2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepLifeAVX512(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepWireWorldAVX512(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepAnyRuleAVX512(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepLifeAVX2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepWireWorldAVX2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func stepAnyRuleAVX2(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)
func leapLifeAVX512(leaves *Leaves, centre *Centre, generations int, rule *outcomes)
func leapWireWorldAVX512(leaves *Leaves, centre *Centre, generations int, rule *outcomes)
func leapAnyRuleAVX512(leaves *Leaves, centre *Centre, generations int, rule *outcomes)
func leapLifeAVX2(leaves *Leaves, centre *Centre, generations int, rule *outcomes)
func leapWireWorldAVX2(leaves *Leaves, centre *Centre, generations int, rule *outcomes)
func leapAnyRuleAVX2(leaves *Leaves, centre *Centre, generations int, rule *outcomes)

func spreadAVX512(window *around, offset int, columns *spreadPlane)
func runGatesAVX512(gates *gate, count int, memory *uint64)
func commitAVX512(next, past, mask *Plane, tile TileSet, changes *ChangeSets)

func spreadAVX2(window *around, offset int, columns *spreadPlane)
func runGatesAVX2(gates *gate, count int, memory *uint64)
func commitAVX2(next, past, mask *Plane, tile TileSet, changes *ChangeSets)
func lookUpVBMI(columns *spreadPlane, table *Lookup, next *Plane)
