from hanoi.cli import main

main()
