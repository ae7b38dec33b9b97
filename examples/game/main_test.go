package main

func Example() {
	main()
	// Output:
	// 858 arrivals, 363 detours at closed doors, 1303 searches carried into the next frame
}
