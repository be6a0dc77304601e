package peers

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// files generates some of a repository's content.
type files func(write func(name, text string))

func concat(first, second files) files {
	return func(write func(name, text string)) {
		first(write)
		second(write)
	}
}

func repository(b *testing.B, content files) string {
	folder := b.TempDir()
	write := func(name, text string) {
		name = filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			b.Fatal(err)
		}
	}
	write(".git/HEAD", "ref: refs/heads/main\n")
	content(write)
	return folder
}

// workflow is about as long as a connector's file.
const workflow = `name: Service #
on:
  push:
    branches: [main]
  pull_request:
    paths: ['services/service#/**']
jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        node: [22, 24]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci && npm test
        working-directory: services/service#
      - if: github.event_name == 'push'
        run: npm publish
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
`

func workflows(count int) files {
	return func(write func(name, text string)) {
		for i := range count {
			write(fmt.Sprintf(".github/workflows/service%d.yml", i), numbered(workflow, i))
		}
	}
}

// kinds are the files of a large repository. Some use our words without being ours.
var kinds = []struct {
	percent              int
	extension, paragraph string
}{
	{25, ".java", "class Handler# {\n  Response handle(Request request) { return connector.send(request.body()); }\n}\n"},
	{15, ".ts", "export const select# = (state: State) => state.items.filter((item) => item.visible);\n"},
	{10, ".py", "def total_#(lines):\n    return sum(line.price * line.count for line in lines)\n"},
	{8, ".md", "Step #: configure the service, then restart it and watch its log for a minute.\n\n"},
	{15, ".json", `{"id": #, "title": "An item in a fixture", "tags": ["new", "sale"], "price": 12.5}` + "\n"},
	{14, ".yaml", "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings-#\ndata:\n  level: info\n"},
	{1, ".yaml", "gateway#:\n  className: nginx\n  connector: {port: 8443, protocol: https}\n"},
	{2, ".properties", "screen#.title=Your basket\nscreen#.empty=Nothing here yet\n"},
	{2, ".sh", "echo 'building part #'\nmake -C \"$1\" all\n"},
	{3, ".sql", "ALTER TABLE events ADD COLUMN detail_# text;\n"},
	{5, ".txt", "Expected output #: all the records were written, and none was refused.\n"},
}

// otherFiles lie eight to a folder, six folders deep. Most are of a few kilobytes, and one in a thousand of some hundreds.
func otherFiles(count int) files {
	return func(write func(name, text string)) {
		random, n := rand.New(rand.NewPCG(1, 2)), 0
		for _, kind := range kinds {
			for range count * kind.percent / 100 {
				paragraphs, folder := 1<<random.IntN(7), random.IntN(count/8)
				if n++; n%1000 == 0 {
					paragraphs = 4000
				}
				write(fmt.Sprintf("services/team%d/app%d/src/module%d/part%d/file%d%s", folder/1000, folder/100%10, folder/10%10, folder%10, n, kind.extension),
					strings.Repeat(numbered(kind.paragraph, n), paragraphs))
			}
		}
	}
}
