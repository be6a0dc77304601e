// Command connectlint checks, draws and explains Kafka Connect connector configs.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/reporter"
)

// Exit statuses, which scripts depend on.
const (
	exitPassed    = 0
	exitFailed    = 1
	exitCannotRun = 2
)

// errFailed ends a command whose report already says what failed.
var errFailed = errors.New("the check failed")

type commands struct {
	Check  checkCommand  `cmd:"" help:"Find mistakes in connector configs."`
	Draw   drawCommand   `cmd:"" help:"Draw each connector's pipeline in the order that it runs."`
	Run    runCommand    `cmd:"" help:"Send sample records through a connector, with no cluster."`
	Sample sampleCommand `cmd:"" help:"Get sample records for a dry run."`
	Rules  rulesCommand  `cmd:"" help:"List the rules, or explain one."`

	Completion completionCommand `cmd:"" help:"Print the script that sets up a shell's completions."`
	Complete   completeCommand   `cmd:"" hidden:""`

	Color   string           `enum:"auto,always,never" default:"auto" help:"When to use colour: ${enum}."`
	Version kong.VersionFlag `help:"Print the version."`
}

// console is where a command reads and writes. Only the report goes to out.
type console struct {
	in       io.Reader
	out, err io.Writer
	color    bool
}

func main() {
	collectRarely()
	os.Exit(run(os.Args[1:]))
}

// collectRarely puts the first garbage collection off until 64 MB, which a thousand connectors do
// not reach. A run is short and most of what it allocates lives to its end, so collecting is waste.
func collectRarely() {
	const untilFirst, afterFirst = 1600, 400
	debug.SetGCPercent(untilFirst)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, afterFirst)
}

func run(args []string) int {
	var cli commands
	parser := kong.Must(&cli, kong.Name("connectlint"), kong.Vars{"version": reporter.Version},
		kong.Description("Reviews Kafka Connect connector configs before they are deployed."))
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return cannotRun(fmt.Errorf("%w; see connectlint --help", err))
	}
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	streams := &console{in: os.Stdin, out: out, err: os.Stderr, color: wantsColor(cli.Color)}
	if bug := parallel.Catch(func() { err = command.Run(streams) }); bug != nil {
		// A check finds the files itself. A dry run has only the one.
		err = report.BugError(bug.Error(), slices.DeleteFunc([]string{cli.Run.Path}, func(path string) bool { return path == "" }))
	}
	switch flushErr := out.Flush(); {
	case flushErr != nil:
		return cannotRun(flushErr)
	case errors.Is(err, errFailed):
		return exitFailed
	case err != nil:
		return cannotRun(err)
	}
	return exitPassed
}

func cannotRun(err error) int {
	fmt.Fprintln(os.Stderr, "connectlint:", reporter.Plain(err.Error()))
	return exitCannotRun
}

func wantsColor(choice string) bool {
	if choice != "auto" {
		return choice == "always"
	}
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(os.Stdout.Fd()))
}
