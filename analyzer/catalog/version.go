package catalog

import (
	"cmp"
	"math"
	"strings"
	"sync"
)

// Version is a product's release, such as "3.2" or "2.7.4.Final". The empty one is unknown.
type Version string

// Compare orders two versions by their leading numbers, and returns -1, 0 or +1.
// A missing number is zero and a qualifier is ignored, so "3.2" equals "3.2.0.Final".
func (v Version) Compare(other Version) int {
	left, right := strings.TrimPrefix(string(v), "v"), strings.TrimPrefix(string(other), "v")
	for left != "" || right != "" {
		var a, b int
		a, left = cutNumber(left)
		b, right = cutNumber(right)
		if a != b {
			return cmp.Compare(a, b)
		}
	}
	return 0
}

// cutNumber splits off a version's first number. The rest is empty once a qualifier starts.
func cutNumber(version string) (number int, rest string) {
	for i, c := range []byte(version) {
		switch {
		case c == '.' && i > 0:
			return number, version[i+1:]
		case c < '0' || c > '9':
			return number, ""
		}
		number = min(number, math.MaxInt/100)*10 + int(c-'0')
	}
	return number, ""
}

// Has tells whether a known version lies in the lifetime.
func (l Lifetime) Has(version Version) bool {
	return (l.Since == "" || version.Compare(l.Since) >= 0) && (l.Removed == "" || version.Compare(l.Removed) < 0)
}

var products = sync.OnceValue(func() map[string]Version {
	return decode[map[string]Version]("data/products.json")
})

// Newest returns the newest release of a product that the catalog describes, or "" for an unknown product.
func Newest(product string) Version {
	return products()[product]
}

// IsTooNew tells whether a version is of a later minor release than the catalog describes. A patch changes no keys.
func IsTooNew(product string, version Version) bool {
	newest := Newest(product)
	return newest != "" && version.Compare(newest) > 0 && !strings.HasPrefix(strings.TrimPrefix(string(version), "v"), string(newest)+".")
}
