package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
)

// block is the settings of one transform or predicate that its list does not name.
type block struct {
	kind           catalog.Kind
	listKey, alias string
	settings       []*connect.Setting
	// listedAs is the listed alias without a type that this block was meant to define.
	listedAs *connect.Component
}

func (b *block) prefix() string { return b.listKey + "." + b.alias + "." }

func (p *Pass) sortStage(setting *connect.Setting, listKey string, kind catalog.Kind, listed []*connect.Component) {
	owner := ownerAmong(listed, setting.Key)
	if owner != nil && (owner.Plugin == nil || !strings.Contains(setting.Key[len(owner.Prefix):], ".")) {
		p.assign(setting, owner)
		return
	}
	alias := p.aliasIn(setting.Key, listKey, kind, owner)
	if alias == "" {
		if owner != nil {
			p.assign(setting, owner)
		}
		return
	}
	at := slices.IndexFunc(p.blocks, func(b *block) bool { return b.kind == kind && b.alias == alias })
	if at < 0 {
		at, p.blocks = len(p.blocks), append(p.blocks, &block{kind: kind, listKey: listKey, alias: alias})
	}
	p.blocks[at].settings = append(p.blocks[at].settings, setting)
}

// aliasIn returns the unlisted alias in a key: the shortest that has a type, else the first word. Under
// a listed alias the type must be a known plugin, because target.type is a key like any other.
func (p *Pass) aliasIn(key, listKey string, kind catalog.Kind, owner *connect.Component) string {
	start := len(listKey) + 1
	from := start
	if owner != nil {
		from = len(owner.Prefix)
	}
	for end := from; end < len(key); end++ {
		if key[end] != '.' {
			continue
		}
		if class := p.Config.Setting(key[:end+1] + "type"); class != nil && (owner == nil || pluginNamed(kind, class.Value) != nil) {
			return key[start:end]
		}
	}
	if first, _, found := strings.Cut(key[start:], "."); found && owner == nil {
		return first
	}
	return ""
}

func pluginNamed(kind catalog.Kind, class string) *catalog.Plugin {
	outer, _, _ := strings.Cut(connect.Trim(class), "$")
	return catalog.Find(kind, outer)
}

// pairBlocks finds the blocks that are unlisted only because an alias is misspelt.
func (p *Pass) pairBlocks() {
	if len(p.components) > maxAliasesToCompare {
		return
	}
	p.blocks = slices.DeleteFunc(p.blocks, func(b *block) bool {
		typed := p.Config.Setting(b.prefix()+"type") != nil
		for _, listed := range p.components {
			switch {
			case listed.Kind != b.kind:
			case typed && listed.Class.Setting == nil && (isNear(b.alias, listed.Name) || strings.Contains(listed.Name, b.alias)):
				b.listedAs = listed
			case !typed && isNear(b.alias, listed.Name):
				for _, setting := range b.settings {
					name := setting.Key[len(b.prefix()):]
					p.strays = append(p.strays, stray{use: use{setting, listed, name, nil}, cause: misspelt, meant: listed.Prefix + name})
				}
				return true
			}
		}
		return false
	})
}

// unlisted returns the blocks of a kind that are certainly not listed, and that no typo explains.
func (p *Pass) unlisted(kind catalog.Kind) []*block {
	var found []*block
	for _, b := range p.blocks {
		if b.kind == kind && b.listedAs == nil && !p.get(b.listKey).Unknown {
			found = append(found, b)
		}
	}
	return found
}

// reportBlock puts a finding on a block's type, and identifies it by its class.
func (p *Pass) reportBlock(b *block, format string, args ...any) *Finding {
	at := cmp.Or(p.Config.Setting(b.prefix()+"type"), b.settings[0])
	finding := p.Report(at, format, args...).About(at.Key[len(b.prefix()):] + "=" + at.Shown())
	if list := p.Config.Setting(b.listKey); list != nil {
		finding.See(list.Span(), "the list is here")
	}
	return finding
}
