# Any image that has busybox.
image: busybox
# It stands in for a build of the service. The migration of version 2 has a mistake.
version: 1
smokeTest: false
