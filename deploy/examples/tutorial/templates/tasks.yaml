apiVersion: bookend.dev/v1alpha1
kind: Task
metadata: {name: migrate}
spec:
  job:
    # The new pod's image and environment, with another command.
    fromWorkload: {container: web}
    command:
      - sh
      - -c
      - |
        echo "migrating to version $VERSION"
        if [ "$VERSION" = 2 ]; then
          echo 'ERROR: column "total" already exists'
          exit 1
        fi
---
apiVersion: bookend.dev/v1alpha1
kind: Task
metadata: {name: smoke}
spec:
  retries: 2
  job:
    fromWorkload: {container: web}
    command: [sh, -c, 'wget -q -O - http://web/ | grep "version $VERSION"']
