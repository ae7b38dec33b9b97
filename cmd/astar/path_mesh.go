package main

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/mesh"
	"github.com/astar/astar/render"
)

// runOnMeshFile finds a path on a .mesh file.
func (p *pathFlags) runOnMeshFile(ctx context.Context, c console, args []string) error {
	from, fromErr := parsePoint(args[1])
	to, toErr := parsePoint(args[2])
	if err := cmp.Or(allowOnly(p.set, "a .mesh file", "mesh", "json", "png"), fromErr, toErr, p.pictures.check(args[0])); err != nil {
		return err
	}
	ground, err := load(args[0], mapio.ReadMesh)
	if err != nil {
		return err
	}
	path, err := ground.Search(ctx, from, to)
	if err != nil {
		return err
	}
	return p.showOnMesh(c, ground, path, nil)
}

func parsePoint(text string) (mesh.Point, error) {
	x, y, ok := parsePair(text)
	if !ok || math.IsNaN(x) || math.IsNaN(y) {
		return mesh.Point{}, fmt.Errorf("%q is not X,Y", text)
	}
	return mesh.Point{X: x, Y: y}, nil
}

// runOnMeshOfGrid finds the shortest path at any angle between the centres of two cells.
func (p *pathFlags) runOnMeshOfGrid(ctx context.Context, c console, m loadedMap, from, to astar.Point) error {
	ground, err := meshOf(m)
	if err != nil {
		return err
	}
	path, err := ground.Search(ctx, mesh.Centre(from), mesh.Centre(to))
	if err != nil {
		return m.blameRadius(err, from, to)
	}
	return p.showOnMesh(c, ground, path, m.ros)
}

// meshOf measures the radius from the walls' edges. The inflated grid would not do, since a path on a mesh leaves the centres of cells.
func meshOf(m loadedMap) (*mesh.Mesh, error) {
	if m.radius == 0 {
		return mesh.FromGrid(m.walls)
	}
	outlines := mesh.OutlinesOf(m.walls)
	outlines.Radius = m.radius
	return mesh.FromOutlines(outlines)
}

// showOnMesh prints a path and draws it. The ROS map is for -metres.
func (p *pathFlags) showOnMesh(c console, ground *mesh.Mesh, path astar.Path[mesh.Point, float64], ros *mapio.ROSMap) error {
	result := pathResult{Cost: path.Cost}
	for _, point := range path.Nodes {
		at := []float64{point.X, point.Y}
		if p.metres {
			at = inMetres(ros, point)
		}
		result.Path = append(result.Path, at)
	}
	if p.metres {
		result.Cost *= ros.Resolution
	}
	if err := result.print(c, p.json); err != nil || p.pictures.png == "" {
		return err
	}
	return save(p.pictures.png, render.MeshScene{Mesh: ground, Path: path.Nodes}.WritePNG)
}

// inMetres places a point by its offset from the centre of its cell.
func inMetres(ros *mapio.ROSMap, p mesh.Point) []float64 {
	cell := astar.Pt(int(p.X), int(p.Y))
	x, y := ros.Position(cell)
	right, up := (p.X-float64(cell.X)-0.5)*ros.Resolution, (float64(cell.Y)+0.5-p.Y)*ros.Resolution
	sin, cos := math.Sincos(ros.Origin[2])
	return []float64{toMicrometres(x + right*cos - up*sin), toMicrometres(y + right*sin + up*cos)}
}
