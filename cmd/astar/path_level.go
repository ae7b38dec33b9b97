package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/astar/astar"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/mesh"
	"github.com/astar/astar/render"
)

// runOnLevel finds a path on a navigation mesh in an .obj file. Positions are in the file's own coordinates.
func (p *pathFlags) runOnLevel(ctx context.Context, c console, args []string) error {
	from, fromErr := parseTriple(args[1])
	to, toErr := parseTriple(args[2])
	if err := cmp.Or(allowOnly(p.set, "an .obj file", "mesh", "json", "png", "radius", "slopes", "up", "step", "tolerance"), fromErr, toErr, p.pictures.check(args[0])); err != nil {
		return err
	}
	up, isKnown := map[string]mapio.Axis{"": 0, "y": mapio.YUp, "z": mapio.ZUp}[strings.ToLower(p.up)]
	if !isKnown {
		return fmt.Errorf("-up is %q: want y or z", p.up)
	}
	ground, err := load(args[0], func(r io.Reader) (m *mesh.Mesh, err error) {
		m, up, err = mapio.ReadOBJ(r, mapio.OBJOptions{Up: up, Tolerance: p.tolerance, Step: p.step})
		return m, err
	})
	if err == nil && p.maps.radius != 0 {
		ground, err = ground.Inflate(p.maps.radius)
	}
	if err != nil {
		return err
	}
	if up == mapio.ZUp && p.up == "" {
		c.warnf("astar: this file has z up, so the third number of a position is its height\n")
	}
	query := mesh.Query{From: up.Point(from[0], from[1], from[2]), Goals: []mesh.Point{up.Point(to[0], to[1], to[2])}, Slopes: p.slopes}
	route, _, err := ground.Find(ctx, query)
	if err != nil {
		return cmp.Or(checkEnd(ground, up, "start", query.From), checkEnd(ground, up, "goal", query.Goals[0]), err)
	}
	result := pathResult{Cost: route.Cost}
	for _, point := range route.Nodes {
		x, y, z := up.Coordinates(point)
		result.Path = append(result.Path, []float64{x, y, z})
	}
	if err := result.print(c, p.json); err != nil || p.pictures.png == "" {
		return err
	}
	return save(p.pictures.png, render.MeshScene{Mesh: ground, Path: route.Nodes}.WritePNG)
}

// checkEnd words an error in the file's coordinates, where the mesh would put the height last.
func checkEnd(ground *mesh.Mesh, up mapio.Axis, role string, end mesh.Point) error {
	text := func(p mesh.Point) string {
		x, y, z := up.Coordinates(p)
		return fmt.Sprintf("%.7g,%.7g,%.7g", x, y, z)
	}
	err := ground.Validate(end)
	if errors.Is(err, astar.ErrOutOfBounds) {
		least, greatest := ground.Bounds()
		return fmt.Errorf("%s %s is %w: the level spans %s to %s", role, text(end), astar.ErrOutOfBounds, text(least), text(greatest))
	}
	if nearest, snapErr := ground.Snap(end); err != nil && snapErr == nil {
		return fmt.Errorf("%s %s is %w; the nearest ground is at %s", role, text(end), err, text(nearest))
	}
	return nil
}

func parseTriple(text string) (numbers [3]float64, err error) {
	if !parseNumbers(numbers[:], text) || slices.ContainsFunc(numbers[:], math.IsNaN) {
		return numbers, fmt.Errorf("%q is not X,Y,Z", text)
	}
	return numbers, nil
}
