package main

import (
	"cmp"
	"errors"
	"flag"
	"strconv"
	"time"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/render"
)

// agentFlags is what the commands for many agents share.
type agentFlags struct {
	options    fleet.Options
	asJSON     bool
	gif, image string
}

func declareAgentFlags(flags *flag.FlagSet, jsonUsage string) *agentFlags {
	f := new(agentFlags)
	flags.BoolVar(&f.options.Turns, "turns", false, "let agents step only forward, and take a tick for each quarter turn; all start facing +x")
	flags.BoolVar(&f.options.NoRotations, "no-rotations", false, "never move a full cycle of agents at once")
	flags.Uint64Var(&f.options.Seed, "seed", 0, "break ties by this `number`")
	flags.BoolVar(&f.asJSON, "json", false, jsonUsage)
	flags.StringVar(&f.gif, "gif", "", "animate the agents to this `file`")
	flags.StringVar(&f.image, "image", "", imageUsage)
	return f
}

func parseCount(count *int) func(string) error {
	return func(text string) (err error) {
		if *count, err = strconv.Atoi(text); err != nil || *count < 0 {
			return errors.New("want a whole number, 0 or more")
		}
		return nil
	}
}

func parseDuration(duration *time.Duration) func(string) error {
	return func(text string) (err error) {
		if *duration, err = time.ParseDuration(text); err != nil || *duration < 0 {
			return errors.New("want a duration with its unit, such as 10s or 500ms")
		}
		return nil
	}
}

// loadMap reads the first of a command's two files. It finds out before a long search what would spoil the picture.
func (f *agentFlags) loadMap(args []string) (*astar.Grid, error) {
	if len(args) != 2 {
		return nil, errArguments
	}
	m, err := (&mapFlags{image: f.image}).load(args[0])
	if err != nil || f.gif == "" {
		return m.grid, err
	}
	inputs := []string{args[0], args[1]}
	if m.ros != nil {
		inputs = append(inputs, m.ros.Image)
	}
	_, err = followLinks(f.gif)
	return m.grid, cmp.Or(err, checkOutput(f.gif, inputs...))
}

func (f *agentFlags) draw(c console, grid *astar.Grid, plan fleet.Plan) error {
	if f.gif == "" {
		return nil
	}
	_ = c.out.Flush() // the picture takes a while; an error shows again at the last flush
	return save(f.gif, render.FleetScene{Grid: grid, Paths: plan.Paths, Headings: plan.Headings}.WriteGIF)
}
