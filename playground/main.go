// Playground builds a web page on which to watch the library's searches, and serves it on loopback.
//
//	go run ./playground              serves it, and prints its address
//	go run ./playground -port 9000   serves it on that port
//	go run ./playground -out DIR     writes it to a folder that any host can serve
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"
)

func main() {
	port := flag.Int("port", 0, "the `port` to serve on; 0 picks a free one")
	out := flag.String("out", "", "write the static files to this `folder`, and exit")
	flag.Parse()

	var err error
	switch {
	case flag.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q: want only -port or -out", flag.Arg(0))
	case *out != "":
		err = build(*out)
	default:
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		err = serve(ctx, *port, os.Stdout)
		stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "playground:", err)
		os.Exit(1)
	}
}

// serve builds the page in a temporary folder, and serves it until ctx ends.
func serve(ctx context.Context, port int, stdout io.Writer) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	dir, err := os.MkdirTemp("", "astar-playground")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := build(dir); err != nil {
		return err
	}

	server := &http.Server{Handler: http.FileServer(http.Dir(dir)), ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	_, _ = fmt.Fprintf(stdout, "The playground is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())
	err = server.Serve(listener)
	if ctx.Err() == nil {
		return err
	}
	return nil
}
