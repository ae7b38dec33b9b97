package render

import (
	"fmt"
	"image/color"
	"image/gif"
	"io"
	"math"
	"math/cmplx"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
)

// FleetScene is many agents that move at once. Each is a disc, and its goal is a cell in a paler
// shade of its colour. Costly ground is darker. The colours repeat after 24 agents. They and other details may change between releases.
type FleetScene struct {
	Grid *astar.Grid
	// Paths holds each agent's cell at each tick, as a fleet.Plan does. They may collide.
	Paths [][]astar.Point
	// Headings, if set, holds the way that each agent faces at each of those ticks. A white line on its disc shows it.
	Headings [][]fleet.Heading
	// HideGoals leaves the ends of the paths unmarked, as suits the record of a fleet that never stops.
	HideGoals bool
	// Scale is the side of a cell in pixels. 0 picks one that makes the picture about 750 wide.
	Scale int
}

const (
	framesPerTick   = 5
	mostFleetFrames = 600
	// Delays are in hundredths of a second.
	fleetDelay = 4
	firstDelay = 80

	agentColours = 24
	goalShade    = 0.4 // how far from the floor's colour toward the agent's
)

// WriteGIF writes an animation in which the agents glide from cell to cell. It may have up to
// 2²⁴ pixels, and 65,535 on a side. A long plan or a large picture plays faster,
// in at most 600 frames and 2²⁷ pixels in all.
func (s FleetScene) WriteGIF(w io.Writer) error {
	c, err := s.background()
	if err != nil {
		return err
	}
	a, empty := newAnimation(c.RGBA, fleetPalette()), slices.Clone(c.Pix)
	ticks := 0
	for _, path := range s.Paths {
		ticks = max(ticks, len(path)-1)
	}
	last := s.frames(c, ticks) - 1
	for frame := 0; frame <= last; frame++ {
		copy(c.Pix, empty)
		s.drawAgents(c, float64(ticks)*float64(frame)/float64(max(last, 1)))
		a.addFrame(fleetDelay)
	}
	a.Delay[0], a.Delay[last] = firstDelay, lastDelay
	return gif.EncodeAll(w, &a.GIF)
}

// background checks the scene, and draws its terrain and its goals.
func (s FleetScene) background() (*canvas, error) {
	still := Scene{Grid: s.Grid, Scale: s.Scale}
	if s.Grid != nil && s.Scale == 0 {
		still.Scale = scaleFor(s.Grid.Bounds().Size(), 750)
	}
	c, err := still.background(gifLimit)
	if err != nil {
		return nil, err
	}
	if err := s.checkHeadings(); err != nil {
		return nil, err
	}
	bounds := s.Grid.Bounds()
	for agent, path := range s.Paths {
		if len(path) == 0 {
			return nil, fmt.Errorf("agent %d: the path is empty", agent)
		}
		if i := slices.IndexFunc(path, func(p astar.Point) bool { return !p.In(bounds) }); i >= 0 {
			return nil, fmt.Errorf("agent %d: cell %v is %w", agent, path[i], astar.ErrOutOfBounds)
		}
		if s.HideGoals {
			continue
		}
		goal, shade := path[len(path)-1], mix(floorColour, agentColour(agent), goalShade)
		if still.terrainColour(goal) == floorColour {
			c.fill(goal, shade)
		} else { // the terrain shows round it
			c.square(c.centre(goal), (c.scale+2)/3, shade)
		}
	}
	return c, nil
}

func (s FleetScene) checkHeadings() error {
	if s.Headings != nil && len(s.Headings) != len(s.Paths) {
		return fmt.Errorf("there are headings for %d agents, but paths for %d", len(s.Headings), len(s.Paths))
	}
	for agent, headings := range s.Headings {
		if len(headings) != len(s.Paths[agent]) {
			return fmt.Errorf("agent %d: there are %d headings for %d cells", agent, len(headings), len(s.Paths[agent]))
		}
		if i := slices.IndexFunc(headings, func(h fleet.Heading) bool { return h < fleet.East || h > fleet.North }); i >= 0 {
			return fmt.Errorf("agent %d: it cannot face %v", agent, headings[i])
		}
	}
	return nil
}

// frames bounds the time and the memory. It leaves at least the starts and the goals.
func (s FleetScene) frames(c *canvas, ticks int) int {
	discs := float64(len(s.Paths)) * float64(c.scale+8) * float64(c.scale+8) // with the margins that line looks at
	affordable := int(maxFilmPixels / max(float64(len(c.Pix)/4), discs))
	steps := min(max(affordable, 2), mostFleetFrames) - 1
	if ticks <= steps {
		steps = ticks * min(steps/max(ticks, 1), framesPerTick) // so that each tick has a frame
	}
	return steps + 1
}

// drawAgents takes a time in ticks, which may be between two.
func (s FleetScene) drawAgents(c *canvas, time float64) {
	tick, share := math.Modf(time)
	radius := max(2.2, 0.35*float64(c.scale)) // two that round a corner just miss each other
	for agent, path := range s.Paths {
		before, after := min(int(tick), len(path)-1), min(int(tick)+1, len(path)-1)
		from, to := c.centre(path[before]), c.centre(path[after])
		at := from + (to-from)*complex(share, 0)
		c.line(at, at, radius, agentColour(agent))
		if s.Headings != nil {
			first, second := float64(s.Headings[agent][before]), float64(s.Headings[agent][after])
			quarters := first + share*math.Remainder(second-first, 4)
			c.line(at, at+cmplx.Rect(0.85*radius, quarters*math.Pi/2), max(0.4, 0.16*radius), floorColour)
		}
	}
}

// agentColour goes round 12 hues in strides, so that the first few differ most, and then again in darker shades.
func agentColour(agent int) color.RGBA {
	const hues, stride = agentColours / 2, 7
	hue, brightness := float64(agent%hues*stride%hues)/hues, 225.0
	if agent%agentColours >= hues {
		brightness = 150
	}
	channel := func(peak float64) uint8 {
		away := math.Abs(math.Remainder(hue-peak, 1))
		return uint8(brightness * min(max(2-6*away, 0.12), 1))
	}
	return color.RGBA{channel(0), uint8(0.85 * float64(channel(1.0/3))), channel(2.0 / 3), 255} // green looks brightest
}

func fleetPalette() color.Palette {
	palette := color.Palette{wallColour}
	palette = appendRamp(palette, floorColour, costlyColour, 16)
	palette = appendRamp(palette, mix(floorColour, wallColour, ruleShade), mix(costlyColour, wallColour, ruleShade), 16)
	for agent := range agentColours {
		for _, share := range []float64{0.2, goalShade, 0.6, 0.8, 1} {
			palette = append(palette, mix(floorColour, agentColour(agent), share))
		}
		palette = append(palette, mix(mix(floorColour, agentColour(agent), goalShade), wallColour, ruleShade))
	}
	return palette
}
