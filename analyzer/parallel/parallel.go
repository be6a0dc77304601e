// Package parallel spreads independent work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map calls work on every item and returns the results in the items' order.
// If work panics, Map panics on the caller's goroutine once the others have stopped.
func Map[Item, Result any](items []Item, work func(Item) Result) []Result {
	results := make([]Result, len(items))
	var next atomic.Int64
	var failure atomic.Pointer[Panic]
	drain := func() {
		caught := Catch(func() {
			for index := int(next.Add(1)) - 1; index < len(items); index = int(next.Add(1)) - 1 {
				results[index] = work(items[index])
			}
		})
		if caught != nil {
			failure.Store(caught)
			next.Store(int64(len(items)))
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		others.Go(drain)
	}
	drain()
	others.Wait()
	if caught := failure.Load(); caught != nil {
		panic(caught)
	}
	return results
}
