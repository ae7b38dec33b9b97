package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func Example() {
	main()
	// Output:
	// forward right     150 cm
	// forward left      400 cm
	// reverse right     100 cm
	// reverse straight   50 cm
	// reverse left      350 cm
}

// Sines differ in their last bits between platforms. A far larger nudge must not change the plan.
func TestPlanDoesNotHangOnRounding(t *testing.T) {
	want, err := park(start)
	require.NoError(t, err)
	for _, nudge := range []float64{-1e-9, 1e-9} {
		from := start
		from.at = point{start.at.X + nudge, start.at.Y + nudge}
		from.heading += nudge
		got, err := park(from)
		require.NoError(t, err)
		require.Equal(t, want.Actions, got.Actions)
	}
}
