// Package bench times astar beside the textbook baseline and gonum. It is a module
// of its own, so that users of astar never inherit gonum.
//
//	cd bench && go test -bench . -timeout 0 > results.txt
//	benchstat -col /by results.txt
package bench
