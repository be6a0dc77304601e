package connect

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// Environment is a set of connectors that share a Kafka cluster, as far as the files tell.
type Environment struct {
	Folder string
	// Words are those in the path that name a deployment stage, sorted and joined by spaces.
	Words string
	// Name is that of an environment in the settings, which has no folder and no words.
	Name string
}

func (e Environment) String() string {
	if e.Words == "" {
		return e.Name + e.Folder
	}
	return e.Folder + " (" + e.Words + ")"
}

// Wider returns what the environments of one deployment stage share across folders.
func (e Environment) Wider() Environment {
	e.Folder = ""
	return e
}

// GroupingFolders only sort files, and so belong to their parent's environment.
var GroupingFolders = []string{"source", "sources", "sink", "sinks", "connector", "connectors", "templates"}

var stageWords = map[string]string{
	"dev": "dev", "development": "dev", "test": "test", "qa": "qa", "uat": "uat",
	"stage": "staging", "staging": "staging", "prod": "prod", "production": "prod",
}

// EnvironmentOf derives a file's environment from its path.
func EnvironmentOf(file string) Environment {
	var words []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(file), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if stage := stageWords[word]; stage != "" {
			words = append(words, stage)
		}
	}
	slices.Sort(words)
	return Environment{Folder: EnvironmentFolder(path.Dir(file)), Words: strings.Join(slices.Compact(words), " ")}
}

// EnvironmentOf returns the site's declared environment, else the one that its overlay or a file's path implies.
func (s Site) EnvironmentOf(file string) Environment {
	if s.Declared != nil {
		return Environment{Name: s.Declared.Name}
	}
	if s.Overlay != nil {
		return s.Overlay.environmentOf(file)
	}
	return EnvironmentOf(file)
}

// EnvironmentFolder returns the folder whose environment a folder's files belong to.
func EnvironmentFolder(folder string) string {
	for slices.Contains(GroupingFolders, strings.ToLower(path.Base(folder))) {
		folder = path.Dir(folder)
	}
	return folder
}

// Stem returns a file's name without its folder and its extension.
func Stem(file string) string {
	name := path.Base(file)
	return strings.TrimSuffix(name, path.Ext(name))
}
