package streets_test

import (
	"fmt"

	"github.com/astar/astar/streets"
)

// A lorry is a car with another access key, a lower top speed, a size and a weight.
func ExampleProfile() {
	lorry := streets.Car()
	lorry.Modes = []string{"vehicle", "motor_vehicle", "hgv"}
	lorry.TopSpeed = 80
	lorry.Height, lorry.Width, lorry.Length = 4, 2.55, 12
	lorry.Weight = 18

	fmt.Println(lorry.Modes, lorry.TopSpeed)
	// Output: [vehicle motor_vehicle hgv] 80
}

// A function adds a rule for which there is no field.
func ExampleProfile_noTolls() {
	car := streets.Car()
	car.WayFunc = func(t streets.Tags, forward, backward float64) (float64, float64) {
		if t["toll"] == "yes" {
			return 0, 0
		}
		return forward, backward
	}

	fmt.Println(car.WayFunc(streets.Tags{"highway": "trunk", "toll": "yes"}, 85, 85))
	// Output: 0 0
}

// A car that may use private roads and every track.
func ExampleCar() {
	car := streets.Car()
	car.Access = append(car.Access, "private")
	car.Speeds["track"] = 15

	fmt.Println(car.Speeds["residential"], "km/h where no limit is tagged")
	// Output: 25 km/h where no limit is tagged
}

// A cargo bike is slower, and too long for a cycle barrier.
func ExampleBike() {
	cargo := streets.Bike()
	cargo.Modes = append(cargo.Modes, "cargo_bike")
	cargo.TopSpeed = 14
	cargo.Barriers = append(cargo.Barriers, "cycle_barrier")

	fmt.Println(cargo.Modes)
	// Output: [vehicle bicycle cargo_bike]
}

// A walker with a pram takes no steps.
func ExampleFoot() {
	pram := streets.Foot()
	delete(pram.Speeds, "steps")
	pram.Barriers = append(pram.Barriers, "stile", "turnstile")

	fmt.Println(pram.Speeds["footway"], pram.Speeds["steps"])
	// Output: 5 0
}
