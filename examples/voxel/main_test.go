package main

func Example() {
	main()
	// Output:
	// steps: 205
	// through [40 5 15]
	// through [8 30 31]
}
