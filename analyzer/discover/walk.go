package discover

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
)

// toolFolders hold what a tool downloaded or keeps for itself.
var toolFolders = []string{".git", "node_modules", ".terraform", ".venv"}

// Candidate tells whether a file's name allows it to matter: program source, prose and binary
// formats are never read, and every other file is judged by its content.
func Candidate(file string) bool {
	switch strings.ToLower(strings.TrimPrefix(path.Ext(file), ".")) {
	case "md", "markdown", "mdx", "adoc", "asciidoc", "rst", "ipynb", "html", "htm", "xml", "svg", "tex", "log", "out",
		"go", "java", "kt", "kts", "scala", "groovy", "gradle", "py", "rb", "php", "js", "jsx", "mjs", "cjs", "ts", "tsx", "vue",
		"c", "h", "cc", "cpp", "hpp", "cs", "rs", "swift", "clj", "ex", "exs", "css", "scss", "proto", "map",
		"diff", "patch", "lock", "sum", "sarif", "txtar", "golden", "snap", "tfstate",
		"png", "jpg", "jpeg", "gif", "ico", "webp", "pdf", "mp4", "woff", "woff2", "ttf", "parquet", "xlsx", "docx",
		"zip", "gz", "tgz", "tar", "bz2", "xz", "zst", "jar", "war", "class", "pyc", "so", "dll", "exe", "o", "a", "wasm", "jks", "p12":
		return false
	}
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(toolFolders, folder) {
			return false
		}
	}
	return true
}

// Listing is the regular files under some paths. Links, pipes and devices are not among them.
type Listing struct {
	Files      []string
	Unreadable []report.Skipped
}

type folderVisit struct {
	name string
	// deep visits every subfolder; otherwise only those of the same environment.
	deep bool
}

type folderContent struct {
	Listing
	subfolders []folderVisit
}

// List finds the files at or under these paths, and those in the rest of each one's environment
// and in the folders above it, where its worker may be.
func List(files fs.FS, paths []string) Listing {
	var listing Listing
	var level []folderVisit
	for _, name := range paths {
		if info, err := fs.Stat(files, name); err == nil && info.IsDir() {
			level = append(level, folderVisit{name, true}, folderVisit{connect.EnvironmentFolder(name), false})
		} else {
			level = append(level, folderVisit{connect.EnvironmentFolder(path.Dir(name)), false})
			if err == nil && info.Mode().IsRegular() {
				listing.Files = append(listing.Files, name)
			}
		}
		for folder := name; folder != path.Dir(folder); {
			folder = path.Dir(folder)
			level = append(level, folderVisit{folder, false})
		}
	}
	for visited := map[folderVisit]bool{}; len(level) > 0; {
		level = slices.DeleteFunc(level, func(visit folderVisit) bool {
			again := visited[visit] || visited[folderVisit{visit.name, true}]
			visited[visit] = true
			return again
		})
		contents := parallel.Map(level, func(visit folderVisit) folderContent { return readFolder(files, visit) })
		level = nil
		for _, content := range contents {
			listing.Files = append(listing.Files, content.Files...)
			listing.Unreadable = append(listing.Unreadable, content.Unreadable...)
			level = append(level, content.subfolders...)
		}
	}
	slices.Sort(listing.Files)
	listing.Files = slices.Compact(listing.Files)
	return listing
}

func readFolder(files fs.FS, visit folderVisit) (content folderContent) {
	entries, err := fs.ReadDir(files, visit.name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		content.Unreadable = append(content.Unreadable, unreadable(visit.name, err))
	}
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case entry.Type().IsRegular():
			content.Files = append(content.Files, join(visit.name, name))
		case !entry.IsDir(), slices.Contains(toolFolders, name):
		case visit.deep, slices.Contains(connect.GroupingFolders, strings.ToLower(name)):
			content.subfolders = append(content.subfolders, folderVisit{join(visit.name, name), visit.deep})
		}
	}
	return content
}

func join(folder, name string) string {
	if folder == "." {
		return name
	}
	return folder + "/" + name
}

func unreadable(name string, err error) report.Skipped {
	var cause *fs.PathError
	if errors.As(err, &cause) {
		err = cause.Err
	}
	return report.Skipped{File: name, Reason: "it cannot be read: " + err.Error()}
}
