package main

func Example() {
	main()
	// Output:
	// 466 arrivals, 197 detours at closed doors, 1500 searches carried into the next frame
}
