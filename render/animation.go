package render

import (
	"image"
	"image/color"
	"image/gif"
)

// animation turns the states of a picture into frames that hold only what changed.
type animation struct {
	gif.GIF
	picture *image.RGBA
	palette color.Palette // entry 0 is transparent
	nearest map[color.RGBA]uint8
	shown   []color.RGBA
}

func newAnimation(picture *image.RGBA, palette color.Palette) *animation {
	palette = append(color.Palette{color.RGBA{}}, palette...)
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

// appendRamp appends evenly spaced colours, both ends among them.
func appendRamp(palette color.Palette, from, to color.RGBA, steps int) color.Palette {
	for i := range steps {
		palette = append(palette, mix(from, to, float64(i)/float64(steps-1)))
	}
	return palette
}
