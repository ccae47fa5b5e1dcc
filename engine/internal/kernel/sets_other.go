//go:build purego || !(amd64 || arm64)

package kernel

func instructionSets() []instructionSet { return []instructionSet{plain} }
