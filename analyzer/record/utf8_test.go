package record

import "testing"

func TestDecodeUTF8ReplacesASurrogateOnce(t *testing.T) {
	if got := DecodeUTF8([]byte("0\xed\xab\xc8")); got != "0\ufffd\ufffd" {
		t.Errorf("got %+q", got)
	}
}
