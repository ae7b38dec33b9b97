package main

func Example() {
	main()
	// Output:
	// The day begins:             458 parcels delivered, 0 robots wait for a way
	// A spill blocks an aisle:    597 parcels delivered, 1 robots wait for a way
	// A robot breaks down:        576 parcels delivered, 3 robots wait for a way
	// The spill is mopped up:     533 parcels delivered, 3 robots wait for a way
	// The robot is towed away:    563 parcels delivered, 0 robots wait for a way
}
