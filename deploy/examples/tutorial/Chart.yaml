apiVersion: v2
name: shop
description: The service that docs/tutorial.md deploys.
version: 1.0.0
