package mapio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strconv"

	"github.com/astar/astar/internal/limit"
)

const (
	maxPictureBytes = 1<<30 + 1<<16 // the largest grid as plain PGM, and a header
	// maxPixelsPerByte is the best that PNG can do: one bit a pixel, deflated 1032 to 1.
	maxPixelsPerByte = 8 * 1032
)

type picture struct {
	size  image.Point
	shade func(image.Point) (shade float64, opaque bool) // from 0 for black to 1 for white
}

func loadPicture(path string) (picture, error) {
	data, err := readAll(path, maxPictureBytes)
	if err != nil {
		return picture{}, err
	}
	decode := decodePNG
	if bytes.HasPrefix(data, []byte("P")) {
		decode = decodePGM
	}
	p, err := decode(data)
	if err != nil {
		return picture{}, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

func decodePNG(data []byte) (picture, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return picture{}, fmt.Errorf("want a PGM or PNG picture: %w", err)
	}
	if err := limit.Area(config.Width, config.Height); err != nil {
		return picture{}, err
	}
	if config.Width*config.Height/maxPixelsPerByte > len(data) {
		return picture{}, fmt.Errorf("the file is too short for %d×%d pixels", config.Width, config.Height)
	}
	pixels, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return picture{}, err
	}
	return picture{pixels.Bounds().Size(), func(p image.Point) (float64, bool) {
		c := color.NRGBA64Model.Convert(pixels.At(p.X, p.Y)).(color.NRGBA64)
		return (float64(c.R) + float64(c.G) + float64(c.B)) / (3 * 0xffff), c.A == 0xffff
	}}, nil
}

// pgmText reads the words of a PGM file, between which may be white space and comments.
type pgmText struct{ rest []byte }

func isPGMSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

func (t *pgmText) skipComment() {
	for len(t.rest) > 0 && t.rest[0] != '\n' && t.rest[0] != '\r' {
		t.rest = t.rest[1:]
	}
}

func (t *pgmText) word() string {
	for len(t.rest) > 0 && (isPGMSpace(t.rest[0]) || t.rest[0] == '#') {
		if t.rest[0] == '#' {
			t.skipComment()
		} else {
			t.rest = t.rest[1:]
		}
	}
	end := 0
	for end < len(t.rest) && !isPGMSpace(t.rest[end]) && t.rest[end] != '#' {
		end++
	}
	word := string(t.rest[:end])
	t.rest = t.rest[end:]
	return word
}

func (t *pgmText) number(what string, least, most int) (int, error) {
	word := t.word()
	n, err := strconv.Atoi(word)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s is %.30q, want a whole number from %d to %d", what, word, least, most)
	}
	return n, nil
}

// decodePGM reads both forms: P5, which is binary, and P2, which is plain.
func decodePGM(data []byte) (picture, error) {
	text := pgmText{data}
	form := text.word()
	if form != "P5" && form != "P2" {
		return picture{}, errors.New("want a PGM or PNG picture")
	}
	width, widthErr := text.number("the width", 1, limit.Side)
	height, heightErr := text.number("the height", 1, limit.Side)
	white, whiteErr := text.number("the greatest value", 1, 0xffff)
	if err := cmp.Or(widthErr, heightErr, whiteErr, limit.Area(width, height)); err != nil {
		return picture{}, err
	}
	if len(text.rest) <= width*height {
		return picture{}, fmt.Errorf("the file is too short for %d×%d pixels", width, height)
	}
	values, read := make([]uint16, width*height), text.readPlain
	if form == "P5" {
		read = text.readBinary
	}
	if err := read(values, white); err != nil {
		return picture{}, err
	}
	return picture{image.Pt(width, height), func(p image.Point) (float64, bool) {
		return float64(values[p.Y*width+p.X]) / float64(white), true
	}}, nil
}

func (t *pgmText) readPlain(values []uint16, white int) error {
	for i := range values {
		v, err := t.number("the value", 0, white)
		if err != nil {
			return fmt.Errorf("pixel %d of %d: %w", i+1, len(values), err)
		}
		values[i] = uint16(v)
	}
	return nil
}

func (t *pgmText) readBinary(values []uint16, white int) error {
	depth := 1
	if white > 0xff {
		depth = 2
	}
	if t.rest[0] == '#' {
		t.skipComment()
	}
	// One white space ends the header. A CR LF there shows by the file's length.
	if bytes.HasPrefix(t.rest, []byte("\r\n")) && len(t.rest) == 2+depth*len(values) {
		t.rest = t.rest[1:]
	}
	if len(t.rest) < 1+depth*len(values) {
		return fmt.Errorf("the file is too short for %d pixels", len(values))
	}
	for i := range values {
		for _, b := range t.rest[1+depth*i:][:depth] {
			values[i] = values[i]<<8 | uint16(b)
		}
		if int(values[i]) > white {
			return fmt.Errorf("pixel %d is %d, above the greatest value %d", i+1, values[i], white)
		}
	}
	return nil
}
