package discover

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"
)

// Overlay returns a tree in which these files replace or add to those under it. A nil value
// deletes the file. With a nil tree under it, there are only these files.
func Overlay(under fs.FS, files map[string][]byte) fs.FS {
	if under == nil {
		under = fstest.MapFS{}
	}
	tree := &overlay{under: under, files: files, folders: map[string]map[string]fs.DirEntry{".": {}}}
	for name, data := range files {
		for isFolder := false; data != nil && name != "." && name != "/"; name, isFolder = path.Dir(name), true {
			folder := path.Dir(name)
			if tree.folders[folder] == nil {
				tree.folders[folder] = map[string]fs.DirEntry{}
			}
			if info, err := fs.Stat(single(name, data, isFolder), name); err == nil {
				tree.folders[folder][info.Name()] = fs.FileInfoToDirEntry(info)
			}
		}
	}
	return tree
}

type overlay struct {
	under fs.FS
	files map[string][]byte
	// folders index the files, since a MapFS scans all of its own to list one folder.
	folders map[string]map[string]fs.DirEntry
}

func single(name string, data []byte, isFolder bool) fs.FS {
	if isFolder {
		return fstest.MapFS{name: {Mode: fs.ModeDir}}
	}
	return fstest.MapFS{name: {Data: data}}
}

func (o *overlay) treeWith(name string) fs.FS {
	switch data, replaced := o.files[name]; {
	case o.folders[name] != nil:
		return single(name, nil, true)
	case data != nil:
		return single(name, data, false)
	case replaced:
		return fstest.MapFS{}
	}
	return o.under
}

func (o *overlay) Open(name string) (fs.File, error) { return o.treeWith(name).Open(name) }

func (o *overlay) Stat(name string) (fs.FileInfo, error) { return fs.Stat(o.treeWith(name), name) }

func (o *overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.under, name)
	own := o.folders[name]
	if err != nil && (own == nil || errors.Is(err, fs.ErrPermission)) {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		_, replaced := o.files[join(name, entry.Name())]
		return own[entry.Name()] != nil || replaced && !entry.IsDir()
	})
	for _, entry := range own {
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}
