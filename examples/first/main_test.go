package main

func Example() {
	main()
	// Output:
	// S.#***
	// *.#*#*
	// ****#G
	// cost: 11
}
