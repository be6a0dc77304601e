// Package parallel spreads independent work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map calls work on every item and returns the results in the items' order.
func Map[Item, Result any](items []Item, work func(Item) Result) []Result {
	results := make([]Result, len(items))
	var next atomic.Int64
	drain := func() {
		for index := int(next.Add(1)) - 1; index < len(items); index = int(next.Add(1)) - 1 {
			results[index] = work(items[index])
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		others.Go(drain)
	}
	drain()
	others.Wait()
	return results
}
