package github

import (
	"slices"
	"strings"
)

// retiredNote heads a comment that stays only for its replies.
const retiredNote = "**No longer reported.** This comment stays because it has replies.\n\n"

// posted is one of the job's inline comments on the pull request.
type posted struct {
	id        int64
	key, text string
	replied   bool
	// outdated tells that its line has since changed, so the diff no longer shows it.
	outdated bool
	lines    lineRange
}

// plan is what takes the posted comments to the drafts.
type plan struct {
	create []draft
	// edit holds comments with their new text.
	edit   []posted
	remove []int64
	// shown holds the findings and connectors that already have a comment in the diff.
	shown map[string]bool
}

func makePlan(drafts []draft, existing []posted) plan {
	p := plan{shown: map[string]bool{}}
	existing = slices.Clone(existing)
	for _, wanted := range drafts {
		// An outdated comment that nobody answered is made again on the line as it is now.
		index := slices.IndexFunc(existing, func(c posted) bool { return c.key == wanted.key && c.replied })
		if index < 0 {
			index = slices.IndexFunc(existing, func(c posted) bool { return c.key == wanted.key && !c.outdated })
		}
		if index >= 0 {
			p.shown[wanted.id] = !existing[index].outdated
			p.rewrite(existing[index], wanted.textOn(existing[index].lines))
			existing = slices.Delete(existing, index, index+1)
		} else if wanted.line > 0 {
			p.create = append(p.create, wanted)
		}
	}
	for _, stale := range existing {
		if stale.replied {
			p.rewrite(stale, retiredNote+strings.TrimPrefix(stale.text, retiredNote))
		} else {
			p.remove = append(p.remove, stale.id)
		}
	}
	return p
}

func (p *plan) rewrite(comment posted, text string) {
	if !sameText(comment.text, strings.TrimSpace(text)) {
		comment.text = text
		p.edit = append(p.edit, comment)
	}
}
