package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

const progressInterval = 250 * time.Millisecond

// progress counts records on a terminal's last line.
type progress struct {
	// out is nil where nobody watches, or where the records themselves scroll by.
	out           io.Writer
	start, latest time.Time
}

func newProgress(console *console, reportComesLast bool) *progress {
	now := time.Now()
	p := &progress{start: now, latest: now}
	if term.IsTerminal(int(os.Stderr.Fd())) && (reportComesLast || !term.IsTerminal(int(os.Stdout.Fd()))) {
		p.out = console.err
	}
	return p
}

func (p *progress) count(records int) {
	if p.out != nil && records%256 == 0 && time.Since(p.latest) >= progressInterval {
		p.latest = time.Now()
		fmt.Fprintf(p.out, "\r\x1b[K%d records, %.0f a second", records, float64(records)/p.latest.Sub(p.start).Seconds())
	}
}

func (p *progress) clear() {
	if p.latest != p.start {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
