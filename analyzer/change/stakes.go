package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
)

// shift is a stake whose value certainly differs.
type shift struct {
	*endpoint.Term
	old, now connect.Value
}

func (s shift) words() string { return "the " + s.Noun + " changes " + fromTo(s.old, s.now) }

// shifts returns the edited stakes of one risk.
func (p *pass) shifts(risk endpoint.Risk) (shifts []shift) {
	olds := endpoint.Stakes(p.old.Connector)
	for _, now := range endpoint.Stakes(p.now.Connector) {
		at := slices.IndexFunc(olds, func(old endpoint.Stake) bool { return old.Term == now.Term })
		if now.Risk != risk || at < 0 {
			continue
		}
		old := olds[at].Value
		// A default that flips has a rule of its own.
		if (old.Setting != nil || now.Setting != nil) && p.edited(old, now.Value) && !sameIgnoringCase(p.now.Component.Plugin, old, now.Value) {
			shifts = append(shifts, shift{now.Term, old, now.Value})
		}
	}
	return shifts
}

// edited tells whether a value certainly differs from one that worked. A placeholder that both have is the same in both.
func (p *pass) edited(old, now connect.Value) bool {
	blanks := func(value connect.Value) (names []string) {
		for _, at := range connect.Placeholders("", value.Text) {
			names = append(names, value.Text[at.Start:at.End])
		}
		return names
	}
	if old.Unknown || now.Unknown {
		if blanks(old) == nil || !slices.Equal(blanks(old), blanks(now)) {
			return false
		}
	}
	return old.Text != now.Text && !p.repaired[old.Setting]
}

func sameIgnoringCase(plugin *catalog.Plugin, old, now connect.Value) bool {
	spec := plugin.Key(cmp.Or(now.Setting, old.Setting).Key)
	return spec != nil && (spec.IgnoreCase || spec.Type == catalog.Boolean) && strings.EqualFold(old.Text, now.Text)
}
