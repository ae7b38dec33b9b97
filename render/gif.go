package render

import (
	"image"
	"image/color"
	"image/gif"
	"io"
)

const (
	maxGIFPixels = 1 << 24
	mostFrames   = 40
	// Delays are in hundredths of a second.
	frameDelay = 6
	lastDelay  = 250
)

// WriteGIF writes an animation in which the expanded cells appear in order, and
// then the path. It may have up to 2²⁴ pixels.
func (s Scene) WriteGIF(w io.Writer) error {
	c, err := s.background(maxGIFPixels)
	if err != nil {
		return err
	}
	a := newAnimation(c.RGBA)
	frames := min(mostFrames, len(s.Expanded), 8*maxGIFPixels/len(a.shown))
	s.drawEnds(c)
	a.addFrame(frameDelay)
	for frame, drawn := 1, 0; frame <= frames; frame++ {
		upTo := int(int64(len(s.Expanded)) * int64(frame) / int64(frames))
		s.drawExpanded(c, drawn, upTo)
		s.drawEnds(c)
		a.addFrame(frameDelay)
		drawn = upTo
	}
	s.drawPath(c)
	s.drawEnds(c)
	a.addFrame(lastDelay)
	return gif.EncodeAll(w, &a.GIF)
}

// animation turns the states of a picture into frames that hold only what changed.
type animation struct {
	gif.GIF
	picture *image.RGBA
	palette color.Palette // entry 0 is transparent
	nearest map[color.RGBA]uint8
	shown   []color.RGBA
}

func newAnimation(picture *image.RGBA) *animation {
	palette := color.Palette{color.RGBA{}, wallColour, startColour, goalColour, haloColour}
	ramp := func(from, to color.RGBA, steps int) {
		for i := range steps {
			palette = append(palette, mix(from, to, float64(i)/float64(steps-1)))
		}
	}
	for _, ruled := range []float64{0, 0.07} {
		shade := func(c color.RGBA) color.RGBA { return mix(c, wallColour, ruled) }
		ramp(shade(floorColour), shade(dearColour), 16)
		for level := range 6 {
			terrain := mix(floorColour, dearColour, float64(level)/5)
			ramp(shade(mix(terrain, earlyColour, 0.5)), shade(mix(terrain, lateColour, 0.5)), 16)
		}
	}
	ramp(floorColour, pathColour, 8)
	ramp(mix(floorColour, lateColour, 0.4), pathColour, 8)
	ramp(mix(floorColour, lateColour, 0.4), wallColour, 8)
	return &animation{picture: picture, palette: palette, nearest: map[color.RGBA]uint8{}, shown: make([]color.RGBA, len(picture.Pix)/4)}
}

func (a *animation) addFrame(delay int) {
	frame := image.NewPaletted(a.picture.Rect, a.palette)
	for i := range a.shown {
		pixel := a.picture.Pix[4*i:]
		if c := (color.RGBA{pixel[0], pixel[1], pixel[2], pixel[3]}); c != a.shown[i] {
			if a.nearest[c] == 0 {
				a.nearest[c] = uint8(1 + a.palette[1:].Index(c))
			}
			a.shown[i] = c
			frame.Pix[i] = a.nearest[c]
		}
	}
	a.Image = append(a.Image, frame)
	a.Delay = append(a.Delay, delay)
	a.Disposal = append(a.Disposal, gif.DisposalNone)
}
