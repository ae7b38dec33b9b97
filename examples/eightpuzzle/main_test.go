package main

func Example() {
	main()
	// Output:
	// Hamming: 31 moves, 121528 expanded
	// Manhattan: 31 moves, 6764 expanded
	// two tiles swapped: the position cannot be solved
}
