package ch

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/astar/astar/internal/watch"
)

// parallel calls work for each index below count, with the scratch of the worker that takes it.
func parallel[W any](ctx context.Context, workers []W, count int, work func(w W, i int)) error {
	workers = workers[:min(len(workers), max(count, 1))]
	chunk := 1 + min(count/(16*len(workers)), 256)
	done := ctx.Done()
	var taken atomic.Int64
	var group sync.WaitGroup
	run := func(w W) {
		defer group.Done()
		for {
			first := int(taken.Add(int64(chunk))) - chunk
			if first >= count {
				return
			}
			for i := first; i < min(first+chunk, count); i++ {
				select {
				case <-done:
					return
				default:
					work(w, i)
				}
			}
		}
	}
	group.Add(len(workers))
	for _, w := range workers[1:] {
		go run(w)
	}
	run(workers[0])
	group.Wait()
	return watch.Err(ctx)
}

// onAllCores shares out the indexes below count, and reports whether work passed them all.
func onAllCores(count int, work func(first, end int) bool) bool {
	share := max(1<<14, count/(4*runtime.GOMAXPROCS(0)))
	passed, parts := make(chan bool), 0
	for first := 0; first < count; first += share {
		parts++
		go func() { passed <- work(first, min(first+share, count)) }()
	}
	all := true
	for range parts {
		all = <-passed && all
	}
	return all
}
