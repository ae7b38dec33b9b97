package main

func Example() {
	main()
	// Output:
	// walks
	//   6 [depot tunnel market]
	//   6 [depot bridge market]
	//   7 [depot bridge tunnel market]
	//   10 [depot tunnel depot tunnel market]
	// distinct costs
	//   6 [depot tunnel market]
	//   7 [depot bridge tunnel market]
	//   10 [depot tunnel depot tunnel market]
	//   11 [depot bridge tunnel depot tunnel market]
	// loopless
	//   6 [depot tunnel market]
	//   6 [depot bridge market]
	//   7 [depot bridge tunnel market]
}
