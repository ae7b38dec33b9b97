package polyanya

import (
	"errors"

	"github.com/astar/astar/internal/watch"
)

func (m *Mesh) ownCosts() []float64 { return m.kindCosts }

func (s *search) runWeighted(*watch.Watch) (cost float64, err error) { return 0, errors.ErrUnsupported }
