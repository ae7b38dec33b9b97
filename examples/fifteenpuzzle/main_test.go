package main

func Example() {
	main()
	// Output:
	// 27 moves: [8 10 14 15 11 7 3 2 4 9 5 1 9 8 10 13 12 9 8 4 6 10 9 8 4 5 1]
}
