#!/bin/sh
# Unpacks the Debian font packages that the weights are trained with into a folder, for
# CARDREF_FONTS. Nothing is installed, since the system's fonts also letter the simulated films.
set -eu
mkdir -p "${1:?give a folder for the fonts}"
cd "$1"
apt-get download \
    fonts-adf-baskervald fonts-adf-gillius fonts-adf-tribun fonts-allerta fonts-arapey \
    fonts-b612 fonts-bebas-neue fonts-cabin fonts-century-catalogue fonts-clear-sans \
    fonts-comfortaa fonts-comic-neue fonts-courier-prime fonts-crosextra-caladea \
    fonts-crosextra-carlito fonts-freefont-ttf fonts-go fonts-karla fonts-league-spartan \
    fonts-liberation2 fonts-oldstandard fonts-open-sans fonts-paratype fonts-play \
    fonts-quattrocento fonts-quicksand fonts-roboto-slab fonts-sil-andika fonts-sil-charis \
    fonts-texgyre fonts-tiresias fonts-tuffy fonts-vollkorn fonts-yanone-kaffeesatz
for package in ./*.deb; do
    dpkg -x "$package" . && rm "$package"
done
# Symbols, stencils, and italics whose names do not say so.
find . \( -name 'tirekv*' -o -name '*stencil*' -o -name 'KarlaTamil*' -o -name 'PT?[57]6F.ttf' \) -delete
