package deliver

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bookend-dev/bookend/services/internal/events/forward"
	"github.com/bookend-dev/bookend/services/internal/events/subscription"
)

// secretLife is how long a Secret's value is used while deliveries work. After a failure it is read again at once.
const secretLife = time.Minute

type loadedEndpoint struct {
	*forward.Endpoint
	at time.Time
}

// endpoint returns where the events go, or what is wrong with the subscription.
func (d *delivery) endpoint(ctx context.Context) (*forward.Endpoint, error) {
	doubted := subscription.Ready(d.seen.Load()).Reason == subscription.ReasonMisconfigured
	if loaded := d.loaded.Load(); loaded != nil && time.Since(loaded.at) < secretLife && !doubted {
		return loaded.Endpoint, nil
	}
	endpoint, err := d.load(ctx)
	if err == nil {
		d.loaded.Store(&loadedEndpoint{endpoint, time.Now()})
	}
	return endpoint, err
}

func (d *delivery) load(ctx context.Context) (*forward.Endpoint, error) {
	spec, namespace := &d.spec.Spec, subscription.SecretNamespace(d.spec)
	url, err := d.Kube.Value(ctx, namespace, spec.URL, spec.URLFrom)
	if err != nil {
		return nil, fmt.Errorf("spec.urlFrom: %w", err)
	}
	endpoint, err := forward.NewEndpoint(url, subscription.Layout(d.spec))
	if err != nil {
		return nil, err
	}
	if d.Allow.Check(endpoint.URL) != nil {
		return nil, errors.New("the endpoint's host is not in the runner's --http-allow")
	}
	for _, h := range spec.Headers {
		value, err := d.Kube.Value(ctx, namespace, h.Value, h.ValueFrom)
		if err == nil {
			err = endpoint.SetHeader(h.Name, value)
		}
		if err != nil {
			return nil, fmt.Errorf("header %s: %w", h.Name, err)
		}
	}
	if spec.SigningSecret == nil {
		return endpoint, nil
	}
	key, err := d.Kube.Value(ctx, namespace, "", spec.SigningSecret)
	if err == nil {
		err = endpoint.SignWith(key)
	}
	if err != nil {
		return nil, fmt.Errorf("spec.signingSecret: %w", err)
	}
	return endpoint, nil
}
