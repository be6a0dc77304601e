package bridge

import (
	"path"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

type textFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// decode returns each file's text as the analyzer sees it, so that the editor's lines are a finding's.
func (f Files) decode() map[string]string {
	texts := map[string]string{}
	for name, data := range f {
		texts[name] = document.NewFile(name, data).Text
	}
	return texts
}

// nameOfPasted gives text that came without a name the extension under which it is read. Most
// formats need none. Terraform goes first, because it also parses as properties.
func nameOfPasted(name string, data []byte) string {
	stem := strings.TrimSuffix(name, path.Ext(name))
	for _, extension := range []string{".tf", "", ".yaml", ".sh"} {
		if result, err := (Files{stem + extension: data}).analyze(); err == nil && len(result.Connectors) > 0 {
			return stem + extension
		}
	}
	return stem
}
