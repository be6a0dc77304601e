package peers

import (
	"bytes"
	"cmp"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// cost is zero in what could not be measured.
type cost struct{ wallMS, cpuMS, peakMB float64 }

type contestant interface {
	// warmUp does the work once, checks the result and returns the peak memory.
	warmUp(b *testing.B) (peakMB float64)
	run(b *testing.B) (cpu time.Duration)
}

// program is a whole process, which must pass and print what it says.
type program struct {
	folder string
	args   []string
	says   string
}

// warmUp goes through GNU time, because Linux counts our own memory in the peak of a process that we start.
func (p program) warmUp(b *testing.B) float64 {
	var peakKB bytes.Buffer
	command := exec.Command("time", append([]string{"--format=%M"}, p.args...)...)
	command.Dir, command.Stderr = p.folder, &peakKB
	output, err := command.Output()
	peak, notNumber := strconv.ParseFloat(strings.TrimSpace(peakKB.String()), 64)
	if err = cmp.Or(err, notNumber); err != nil || !bytes.Contains(output, []byte(p.says)) {
		b.Fatalf("%s should pass and say %q: %v\n%s%s", p.args[0], p.says, err, output[max(0, len(output)-2000):], &peakKB)
	}
	return peak / 1024
}

func (p program) run(b *testing.B) time.Duration {
	command := exec.Command(p.args[0], p.args[1:]...)
	command.Dir = p.folder
	if err := command.Run(); err != nil {
		b.Fatalf("%s: %v", p.args[0], err)
	}
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

type row struct {
	work, peer string
	// goal is the most that our wall time may be, over the peer's.
	goal         float64
	ours, theirs cost
}

var table []row

// compare lets the two take turns, so that a busy moment slows both, and adds their medians to the table.
func compare(b *testing.B, result row, rounds int, ours, theirs contestant) {
	result.ours.peakMB, result.theirs.peakMB = ours.warmUp(b), theirs.warmUp(b)
	var wall, cpu [2][]time.Duration
	for range rounds {
		for i, side := range []contestant{ours, theirs} {
			start := time.Now()
			cpu[i] = append(cpu[i], side.run(b))
			wall[i] = append(wall[i], time.Since(start))
		}
	}
	for i, side := range []*cost{&result.ours, &result.theirs} {
		side.wallMS, side.cpuMS = medianMS(wall[i]), medianMS(cpu[i])
	}
	b.ReportMetric(result.ours.wallMS*1e6, "ns/op")
	table = append(table, result)
}

func medianMS(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// TestMain prints the table last, so that it is in one piece.
func TestMain(m *testing.M) {
	m.Run()
	if table == nil {
		return
	}
	fmt.Printf("\n%s/%s, %d processors, %s. Each cell is ours / the peer's = the ratio.\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Println("| Work | Peer | Wall time, ms | CPU time, ms | Peak memory, MB | Goal for wall time |\n|---|---|---|---|---|---|")
	for _, r := range table {
		verdict := "met"
		if r.ours.wallMS > r.goal*r.theirs.wallMS {
			verdict = "missed"
		}
		fmt.Printf("| %s | %s | %s | %s | %s | at most %g: %s |\n", r.work, r.peer,
			cell(r.ours.wallMS, r.theirs.wallMS), cell(r.ours.cpuMS, r.theirs.cpuMS), cell(r.ours.peakMB, r.theirs.peakMB), r.goal, verdict)
	}
	fmt.Println()
}

func cell(ours, theirs float64) string {
	if theirs == 0 {
		return fmt.Sprintf("%.1f / not measured", ours)
	}
	return fmt.Sprintf("%.1f / %.1f = **%.2f**", ours, theirs, ours/theirs)
}
