package codec_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/testkit"
)

// writeForEver stops only when the output fails.
func writeForEver(out *codec.Output, _ codec.Content) error {
	block := make([]byte, 1<<20)
	for out.Err() == nil {
		out.Put(block)
	}
	return nil
}

func TestAnOutputTooLargeToOpenAgainFails(t *testing.T) {
	err := codec.Emit(t.Context(), io.Discard, codec.Content{}, writeForEver)
	if err == nil || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestWritingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var file bytes.Buffer
	err := codec.Emit(ctx, &file, codec.Content{}, writeForEver)
	if !errors.Is(err, context.Canceled) || file.Len() > 0 {
		t.Errorf("got %v after %d bytes", err, file.Len())
	}
}

func TestAFailureInTheLastBytesIsReported(t *testing.T) {
	reader, writer := io.Pipe()
	reader.CloseWithError(fs.ErrPermission)
	err := codec.Emit(t.Context(), writer, codec.Content{}, func(out *codec.Output, _ codec.Content) error {
		out.Printf("o")
		return nil
	})
	if !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v", err)
	}
}

func TestAFormatForGridsHoldsNoGraph(t *testing.T) {
	grid := testkit.Open(t, "glider").Board
	network := testkit.Open(t, "hex:2x2").Board
	if codec.Grids()(grid) != nil || codec.Grids()(network) == nil {
		t.Error("Grids does not tell the two apart")
	}
	refuse := func(engine.Grid) error { return fs.ErrInvalid }
	if err := codec.Grids(refuse)(grid); !errors.Is(err, fs.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}
