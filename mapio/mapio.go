package mapio

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Open opens a file for the readers of this package. If its name ends in .gz,
// it is decompressed as it is read.
func Open(path string) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if !strings.EqualFold(filepath.Ext(path), ".gz") {
		return file, nil
	}
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return gzipFile{unzipped, file}, nil
}

type gzipFile struct {
	io.Reader
	file *os.File
}

func (f gzipFile) Name() string { return f.file.Name() }
func (f gzipFile) Close() error { return f.file.Close() }
