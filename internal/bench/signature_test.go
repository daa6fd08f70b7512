package bench

import (
	"runtime"
	"testing"
)

// pinned is what battleship bench prints. Change it only in a commit that means
// to change play, and give the measured effect in its message.
const pinned = "19eabf628dbb85fd"

func TestSignature(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("other processors round differently, which breaks near ties the other way")
	}
	signature, err := Signature(t.Context(), runtime.GOMAXPROCS(0), func() {})
	if err != nil {
		t.Fatal(err)
	}
	if signature != pinned {
		t.Errorf("play has changed: the signature is %s, and signature_test.go pins %s", signature, pinned)
	}
}
