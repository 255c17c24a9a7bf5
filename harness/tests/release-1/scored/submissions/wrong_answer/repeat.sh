#!/bin/sh
read -r word; echo "$word"
