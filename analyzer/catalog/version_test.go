package catalog

import "testing"

func TestOnlyALaterMinorReleaseIsTooNew(t *testing.T) {
	newest := Newest("debezium")
	for version, want := range map[Version]bool{"": false, "2.7.4": false, newest: false, newest + ".1.Final": false, newest + "0.1": true, "99": true} {
		if IsTooNew("debezium", version) != want {
			t.Errorf("%q: want %v", version, want)
		}
	}
}
