package parallel

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Panic is a bug of ours. It holds none of the text that was being read, which may be secret.
type Panic struct {
	cause, place string
}

func (p *Panic) Error() string { return p.cause + " at " + p.place }

// Catch calls work, and returns its panic if it has one.
func Catch(work func()) (caught *Panic) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Panic:
			caught = value
		case runtime.Error:
			caught = &Panic{value.Error(), panickingLine()}
		default:
			caught = &Panic{"panic", panickingLine()}
		}
	}()
	work()
	return nil
}

// panickingLine is called from a deferred function, while the stack still holds the frames that panicked.
func panickingLine() string {
	const ownFrames = 3
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)])
	for {
		if frame, more := frames.Next(); !more || strings.Contains(frame.Function, "/connectlint/") {
			return fmt.Sprintf("%s/%s:%d", path.Base(path.Dir(frame.File)), path.Base(frame.File), frame.Line)
		}
	}
}
