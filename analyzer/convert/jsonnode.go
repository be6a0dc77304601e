package convert

import (
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

type jsonKind uint8

const (
	missingNode jsonKind = iota
	nullNode
	booleanNode
	integerNode
	fractionNode
	stringNode
	arrayNode
	objectNode
)

func (k jsonKind) String() string {
	return [...]string{"nothing", "null", "a boolean", "a whole number", "a fraction", "a string", "an array", "an object"}[k]
}

// jsonNode is Jackson's JsonNode. Its accessors are as forgiving: a string's number is 0.
type jsonNode struct {
	kind jsonKind
	// key is its name in an object.
	key string
	// text is a string's content, and any other value as written.
	text     string
	children []jsonNode
}

// get returns an object's member, or nil.
func (n *jsonNode) get(key string) *jsonNode {
	if n.kind == objectNode {
		for i := range n.children {
			if n.children[i].key == key {
				return &n.children[i]
			}
		}
	}
	return nil
}

func (n *jsonNode) is(kind jsonKind) bool { return n != nil && n.kind == kind }

func (n *jsonNode) isNumber() bool { return n.kind == integerNode || n.kind == fractionNode }

func (n *jsonNode) isTrue() bool { return n.is(booleanNode) && n.text == "true" }

func (n *jsonNode) isEnvelope() bool {
	return len(n.children) == 2 && n.get("schema") != nil && n.get("payload") != nil
}

// content returns a string's text, or "".
func (n *jsonNode) content() string {
	if n.is(stringNode) {
		return n.text
	}
	return ""
}

// long drops any fraction and keeps the low 64 bits.
func (n *jsonNode) long() (number int64) {
	if !n.isNumber() {
		return 0
	}
	digits, negative := strings.CutPrefix(n.text, "-")
	if n.kind == fractionNode {
		decimal, _ := record.ParseDecimal(digits)
		digits = decimal.Unscaled.String() + strings.Repeat("0", min(64, max(0, -int(decimal.Scale))))
		digits = digits[:max(0, len(digits)-max(0, int(decimal.Scale)))]
	}
	for i := range len(digits) {
		number = number*10 + int64(digits[i]-'0')
	}
	if negative {
		return -number
	}
	return number
}

func (n *jsonNode) float(bits int) float64 {
	if !n.isNumber() {
		return 0
	}
	number, _ := strconv.ParseFloat(n.text, bits) // The only error is infinity.
	if number == 0 {
		decimal, _ := record.ParseDecimal(n.text) // It has no negative zero.
		return decimal.Float(bits)
	}
	return number
}

// binary decodes base64, in which Jackson allows space and padding between groups of four.
func (n *jsonNode) binary() ([]byte, bool) {
	decoded := make([]byte, 0, len(n.text)/4*3)
	for rest := connect.Trim(n.text); rest != ""; {
		if rest[0] <= ' ' {
			rest = rest[1:]
			continue
		}
		size := len(decoded)
		decoded, _ = base64.StdEncoding.AppendDecode(decoded, []byte(rest[:min(4, len(rest))]))
		if len(decoded) == size {
			return nil, false
		}
		rest = rest[4:]
	}
	return decoded, true
}

// withoutRepeatedKeys keeps a repeated key's last value in its first place.
func withoutRepeatedKeys(members []jsonNode) []jsonNode {
	if !mayRepeatKeys(members) {
		return members
	}
	places := make(map[string]int, len(members))
	for _, member := range members {
		place, repeated := places[member.key]
		if !repeated {
			place = len(places)
			places[member.key] = place
		}
		members[place] = member
	}
	return members[:len(places)]
}

func mayRepeatKeys(members []jsonNode) bool {
	const fewEnoughToCompare = 64
	var seen [256]bool
	for i := range members {
		slot := uint8(record.QuickHash(members[i].key))
		if seen[slot] && (i > fewEnoughToCompare || (&jsonNode{kind: objectNode, children: members[:i]}).get(members[i].key) != nil) {
			return true
		}
		seen[slot] = true
	}
	return false
}
