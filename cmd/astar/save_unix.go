//go:build unix

package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
	"time"
)

var fatalSignals = []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGABRT}

// dieOf ends the program as the signal would have, so that a shell's loop stops too.
func dieOf(s os.Signal) {
	number := s.(syscall.Signal)
	signal.Reset(s)
	_ = syscall.Kill(os.Getpid(), number)
	time.Sleep(time.Second) // another thread may get the signal, and a container's first process is immune to it
	os.Exit(128 + int(number))
}

// syncFolder makes a rename outlast a power cut, where the folder's mode and its file system allow.
func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err == nil {
		err = cmp.Or(folder.Sync(), folder.Close())
	}
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		return nil
	}
	return err
}
