// Package lines reads text a line and a field at a time, and words errors with their place.
package lines

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/astar/astar/internal/limit"
)

// Reader steps through the lines of a text that are not blank. Its first error
// sticks: Next then returns false and whole numbers are the least of their range,
// so a parser can use a whole line before it asks for Err.
type Reader struct {
	scanner *bufio.Scanner
	scanned int // bytes of the next line that hold no line end
	name    string
	number  int
	fields  [][]byte
	err     error
}

// NewReader returns a Reader whose errors name r, if r has a Name method.
func NewReader(r io.Reader) *Reader {
	in := &Reader{scanner: bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))}
	in.scanner.Buffer(make([]byte, 1<<16), limit.Line)
	in.scanner.Split(in.scanLines)
	if named, ok := r.(interface{ Name() string }); ok {
		in.name = named.Name() + ": "
	}
	return in
}

// scanLines is bufio.ScanLines, but a lone CR ends a line too. It goes on from
// where it last looked, so that a long line is not scanned again for each read.
func (r *Reader) scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i := r.scanned; i < len(data); i++ {
		if b := data[i]; b == '\n' || b == '\r' && i+1 < len(data) && data[i+1] != '\n' {
			r.scanned = 0
			return i + 1, bytes.TrimSuffix(data[:i], []byte("\r")), nil
		}
	}
	if atEOF {
		r.scanned = 0
		return bufio.ScanLines(data, atEOF)
	}
	r.scanned = max(len(data)-1, 0)
	return 0, nil, nil
}

// NextRaw moves to the next line, blank or not, without splitting it into fields.
func (r *Reader) NextRaw() bool {
	r.fields = r.fields[:0]
	if r.err != nil {
		return false
	}
	// A Scanner hands over the piece of a line before a read error, which is the real cause.
	if r.scanner.Scan() && r.scanner.Err() == nil {
		r.number++
		return true
	}
	if err := r.scanner.Err(); err != nil {
		r.number++
		if errors.Is(err, bufio.ErrTooLong) {
			err = fmt.Errorf("the line is over the limit of %d bytes", limit.Line)
		}
		r.Check(err)
	}
	return false
}

// Next moves to the next line that has fields.
func (r *Reader) Next() bool {
	for r.NextRaw() {
		if r.Split() > 0 {
			return true
		}
	}
	return false
}

// Split cuts the line at spaces and tabs, and returns the number of fields.
func (r *Reader) Split() int {
	line := r.scanner.Bytes()
	for i := 0; i < len(line); i++ {
		start := i
		for i < len(line) && line[i] != ' ' && line[i] != '\t' {
			i++
		}
		if i > start {
			r.fields = append(r.fields, line[start:i])
		}
	}
	return len(r.fields)
}

// Line returns the whole line.
func (r *Reader) Line() string { return r.scanner.Text() }

// Number returns the number of the line, counting from 1.
func (r *Reader) Number() int { return r.number }

// Len returns the number of fields.
func (r *Reader) Len() int { return len(r.fields) }

// Is reports whether the line starts with the given words, in any case.
func (r *Reader) Is(words ...string) bool {
	for i, word := range words {
		if !bytes.EqualFold(r.field(i), []byte(word)) {
			return false
		}
	}
	return true
}

// StartsWith reports whether the first field starts with a lower-case letter, or its capital.
func (r *Reader) StartsWith(letter byte) bool {
	first := r.field(0)
	return len(first) > 0 && (first[0] == letter || first[0] == letter-'a'+'A')
}

// Field returns a field, or "" if there is none.
func (r *Reader) Field(i int) string { return string(r.field(i)) }

func (r *Reader) field(i int) []byte {
	if uint(i) >= uint(len(r.fields)) {
		return nil
	}
	return r.fields[i]
}

// Want fails unless the line has so many fields. form shows the user what they are.
func (r *Reader) Want(count int, form string) {
	if len(r.fields) != count {
		r.Unexpected(form)
	}
}

// Unexpected fails because the line does not have the given form.
func (r *Reader) Unexpected(form string) { r.Fail("want %q, got %.60q", form, r.Line()) }

// Int64 returns field i, a whole number from least to most. what names it in errors.
func (r *Reader) Int64(i int, what string, least, most int64) int64 {
	n, err := strconv.ParseInt(string(r.field(i)), 10, 64)
	if err != nil || n < least || n > most {
		r.Fail("%s is %.30q, want a whole number from %d to %d", what, r.field(i), least, most)
	}
	if r.err != nil {
		return least
	}
	return n
}

// Int is like Int64.
func (r *Reader) Int(i int, what string, least, most int) int {
	return int(r.Int64(i, what, int64(least), int64(most)))
}

// Length returns field i, a finite number that is not negative.
func (r *Reader) Length(i int, what string) float64 {
	x, err := strconv.ParseFloat(r.Field(i), 64)
	if err != nil || !(x >= 0) || math.IsInf(x, 0) {
		r.Fail("%s is %.30q, want a number of 0 or more", what, r.field(i))
	}
	return x
}

// Coordinate returns field i, a number no further from 0 than most.
func (r *Reader) Coordinate(i int, what string, most float64) float64 {
	x, err := strconv.ParseFloat(r.Field(i), 64)
	if err != nil || !(math.Abs(x) <= most) {
		r.Fail("%s is %.30q, want a number from %g to %g", what, r.field(i), -most, most)
	}
	return x
}

// Fail records an error at the current line.
func (r *Reader) Fail(format string, args ...any) { r.Check(fmt.Errorf(format, args...)) }

// Check records err, if any, at the current line.
func (r *Reader) Check(err error) {
	if err != nil && r.err == nil {
		r.err = r.ErrorAt(max(r.number, 1), err)
	}
}

// ErrorAt gives an error its place.
func (r *Reader) ErrorAt(line int, err error) error {
	return fmt.Errorf("%sline %d: %w", r.name, line, err)
}

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// Records calls read on each of the count lines that a header promised, and
// fails if the text ends first. next moves to a line, as Next does.
func (r *Reader) Records(count int, things string, next func() bool, read func()) {
	for i := range count {
		if !next() {
			r.EndedEarly(i, count, things)
			return
		}
		read()
	}
}

// EndedEarly fails because the text holds fewer things than its header promised.
func (r *Reader) EndedEarly(found, count int, things string) {
	r.Fail("the file ends after %d of %d %s", found, count, things)
}

// End fails if next finds another line.
func (r *Reader) End(count int, things string, next func() bool) {
	if next() {
		r.Fail("the file goes on after the %d %s that it declares", count, things)
	}
}
