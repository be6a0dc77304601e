package analyzer

import (
	"fmt"
	"io/fs"
	"slices"
	"sort"

	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
)

// maxCulprits bounds the search, in which each file costs a dozen analyses.
const maxCulprits = 10

// analyzeAround finds by bisection the files on which the analysis panics, and reports on the rest.
// So no phase needs to know which file it is working on, and a sound run pays nothing.
func analyzeAround(bug *parallel.Panic, files fs.FS, options Options) (result *report.Report, err error) {
	suspects := discover.List(files, []string{"."}).Files
	if options.Base != nil && options.Base.Files != nil {
		suspects = append(suspects, discover.List(options.Base.Files, []string{"."}).Files...)
	}
	suspects = slices.Compact(slices.Sorted(slices.Values(suspects)))
	var culprits []string
	var skipped []report.Skipped
	// try reads only the first so many suspects.
	try := func(count int) *parallel.Panic {
		return parallel.Catch(func() { result, err = analyzeWithout(slices.Concat(culprits, suspects[count:]), files, options) })
	}
	for {
		count := sort.Search(len(suspects)+1, func(count int) bool { return try(count) != nil })
		if count == 0 || count > len(suspects) {
			return nil, report.BugError(bug.Error(), culprits)
		}
		if own := try(count); own != nil {
			bug = own
		}
		name := suspects[count-1]
		culprits = append(culprits, name)
		skipped = append(skipped, report.Skipped{File: name, Reason: fmt.Sprintf("a bug in connectlint stopped its analysis (%v)", bug)})
		if try(len(suspects)) == nil {
			break
		} else if len(culprits) == maxCulprits {
			return nil, report.BugError(bug.Error(), culprits)
		}
	}
	if err == nil {
		result.Skipped, result.Bug = append(result.Skipped, skipped...), report.BugError(bug.Error(), culprits)
	}
	return result, err
}

// analyzeWithout takes some files to be empty, on both sides. They still exist, since a path may name them.
func analyzeWithout(names []string, files fs.FS, options Options) (*report.Report, error) {
	emptied := make(map[string][]byte, len(names))
	for _, name := range names {
		emptied[name] = []byte{}
	}
	if options.Base != nil && options.Base.Files != nil {
		options.Base = new(*options.Base)
		options.Base.Files = discover.Overlay(options.Base.Files, emptied)
	}
	return analyze(discover.Overlay(files, emptied), options)
}
